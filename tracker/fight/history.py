"""A fight as a checkpoint and the actions since; undo, redo, and correcting the past."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from tracker.errors import InputError
from tracker.fight.aftermath import GiveAid, Heal, PassTime
from tracker.fight.answers import AnswerRolls
from tracker.fight.direct_edits import Remark, SetRules, SetState, SetWound
from tracker.fight.draft import Draft
from tracker.fight.roster import Add, BringIn, EditSheet, ImportSheets, Reattach, Remove, Reorder
from tracker.fight.strike import Strike
from tracker.fight.turns import EndFight, GiveTurn, NextTurn
from tracker.model.base import Frozen, explain
from tracker.model.encounter import MAX_LOG_ENTRIES, Encounter, LogEntry
from tracker.text import listed

AnyAction = (
    Add
    | AnswerRolls
    | BringIn
    | EditSheet
    | EndFight
    | GiveAid
    | GiveTurn
    | Heal
    | ImportSheets
    | NextTurn
    | PassTime
    | Reattach
    | Remark
    | Remove
    | Reorder
    | SetRules
    | SetState
    | SetWound
    | Strike
)
# Older steps are not lost: they are worked out again from the checkpoint when they are wanted.
_STEPS_IN_MEMORY = 200


class Done(Frozen):
    name: str
    action: Annotated[AnyAction, Field(discriminator="kind")]


@dataclass(frozen=True)
class Fight:
    checkpoint: Encounter = field(default_factory=Encounter)
    done: tuple[Done, ...] = ()
    state: Encounter = field(default_factory=Encounter)
    log: tuple[LogEntry, ...] = ()

    @staticmethod
    def starting_at(encounter: Encounter) -> "Fight":
        return Fight(encounter, (), encounter)

    def latest_strike(self) -> Strike | None:
        hits = (done.action for done in reversed(self.done) if isinstance(done.action, Strike))
        return next(hits, None)

    def strike(self, action_id: str) -> Strike | None:
        """The hit that a log line came from, if it can still be corrected."""
        found = next((done.action for done in self.done if done.action.id == action_id), None)
        return found if isinstance(found, Strike) else None


class Change(NamedTuple):
    name: str
    fight: Fight
    # What no longer applies, where a replay found such things.
    lapsed: tuple[str, ...] = ()


def perform(fight: Fight, action: AnyAction) -> Change:
    draft = Draft(fight.state, action.id)
    try:
        name = action.apply(draft)
        state = draft.encounter()
    except ValidationError as error:
        raise InputError(explain(error)) from error
    if not draft.entries and state == fight.state:
        return Change(name, fight, tuple(draft.lapsed))
    log = fight.log + tuple(draft.entries)
    if len(log) > MAX_LOG_ENTRIES:
        raise InputError(
            f"The log is full at {MAX_LOG_ENTRIES:,} lines; take the party into a new encounter"
        )
    if isinstance(action, EndFight):
        return Change(name, Fight(state, (), state, log))
    done = (*fight.done, Done(name=name, action=action))
    return Change(name, Fight(fight.checkpoint, done, state, log), tuple(draft.lapsed))


def replay(fight: Fight) -> Iterator[Change]:
    """Do a fight's actions again from its checkpoint, passing over any that are now refused."""
    current = _at_checkpoint(fight)
    for done in fight.done:
        try:
            change = perform(current, done.action)
        except InputError as error:
            change = Change(done.name, current, (f"{done.name} ({error})",))
        current = change.fight
        yield change


def state_before(fight: Fight, action_id: str) -> Encounter:
    earlier = tuple(takewhile(lambda done: done.action.id != action_id, fight.done))
    last = deque(replay(replace(fight, done=earlier)), maxlen=1)
    return last[0].fight.state if last else fight.checkpoint


def correct(fight: Fight, action_id: str, instead: Strike | None) -> Change:
    """Replace or remove an earlier hit, and keep all that followed and still applies."""
    if not fight.strike(action_id):
        raise InputError("Only a hit of the running fight can be corrected")
    _check_replays(fight, deque(replay(fight), maxlen=1)[0].fight, "corrected")
    steps, name = [], ""
    for done in fight.done:
        if done.action.id != action_id:
            steps.append(done)
            continue
        name = f"{'correction' if instead else 'removal'} of the {done.name}"
        if instead:
            # The same id, so that rolls which are still owed keep the dice they got.
            instead = instead.but(id=action_id)
            instead.preview(state_before(fight, action_id))
            steps.append(done.but(action=instead))
    result, lapsed = _at_checkpoint(fight), list[str]()
    for change in replay(replace(result, done=tuple(steps))):
        result = change.fight
        lapsed += change.lapsed
    text = f"The GM's {name}." + (f" No longer applies: {listed(lapsed[:5])}." if lapsed else "")
    return Change(
        name, perform(result, Remark(text=text, working=tuple(lapsed))).fight, tuple(lapsed)
    )


def _check_replays(fight: Fight, replayed: Fight, verb: str) -> None:
    if replayed.state != fight.state:
        raise InputError(
            f"Earlier steps cannot be {verb}: the file was edited by hand, or played in a version "
            "that ruled differently. Ending the fight starts a history that can be"
        )


def _at_checkpoint(fight: Fight) -> Fight:
    since = {done.action.id for done in fight.done}
    log = tuple(takewhile(lambda entry: entry.action not in since, fight.log))
    return Fight(fight.checkpoint, (), fight.checkpoint, log)


class History:
    """Undo is the earlier fight and redo the later one, so nothing is ever rolled twice."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._earlier: deque[Change] = deque(maxlen=_STEPS_IN_MEMORY)
        self._later: list[Change] = []

    @property
    def undo_name(self) -> str | None:
        if self._earlier:
            return self._earlier[-1].name
        return self.fight.done[-1].name if self.fight.done else None

    @property
    def redo_name(self) -> str | None:
        return self._later[-1].name if self._later else None

    def record(self, change: Change) -> None:
        if change.fight is not self.fight:
            self._earlier.append(Change(change.name, self.fight))
            self._later.clear()
            self.fight = change.fight

    def undo(self) -> None:
        if not self._earlier:
            self._recall()
        name, fight, _ = self._earlier.pop()
        self._later.append(Change(name, self.fight))
        self.fight = fight

    def redo(self) -> None:
        if not self._later:
            raise InputError("There is nothing to redo")
        name, fight, _ = self._later.pop()
        self._earlier.append(Change(name, self.fight))
        self.fight = fight

    def _recall(self) -> None:
        earlier: deque[Change] = deque(maxlen=_STEPS_IN_MEMORY)
        current = _at_checkpoint(self.fight)
        for change in replay(self.fight):
            earlier.append(Change(change.name, current))
            current = change.fight
        if not earlier:
            raise InputError("There is nothing to undo")
        _check_replays(self.fight, current, "undone")
        self._earlier = earlier
