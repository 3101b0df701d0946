"""A fight as a checkpoint and the actions since, and doing those actions again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Annotated, NamedTuple

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.actions import AnyAction, Applied, apply, moment_reached
from tracker.fight.draft import Moment
from tracker.fight.strike import Strike
from tracker.fight.turns import EndFight
from tracker.model.base import Frozen
from tracker.model.encounter import MAX_LOG_ENTRIES, Encounter, LogEntry


class Done(Frozen):
    # For the GM: it fits after "Undo".
    name: str
    action: Annotated[AnyAction, Field(discriminator="kind")]
    reached: Moment | None = None


@dataclass(frozen=True)
class Fight:
    checkpoint: Encounter = field(default_factory=Encounter)
    done: tuple[Done, ...] = ()
    state: Encounter = field(default_factory=Encounter)
    log: tuple[LogEntry, ...] = ()

    @staticmethod
    def starting_at(encounter: Encounter) -> "Fight":
        return Fight(encounter, (), encounter)

    def strikes(self) -> list[Strike]:
        return [done.action for done in self.done if isinstance(done.action, Strike)]

    def action(self, action_id: str) -> AnyAction | None:
        """The action that a log line came from, if it can still be corrected."""
        return next((done.action for done in self.done if done.action.id == action_id), None)

    def at_checkpoint(self) -> "Fight":
        since = {done.action.id for done in self.done}
        log = tuple(takewhile(lambda entry: entry.action not in since, self.log))
        return Fight(self.checkpoint, (), self.checkpoint, log)


class Narration(NamedTuple):
    name: str
    stored_name: str
    log: tuple[LogEntry, ...]
    lapsed: tuple[str, ...]


# Words come from above, so that nothing here can depend on them.
Narrator = Callable[[Applied], Narration]


class Change(NamedTuple):
    name: str
    fight: Fight
    # What no longer applies, where a replay found such things.
    lapsed: tuple[str, ...] = ()


def perform(
    fight: Fight, action: AnyAction, narrate: Narrator, goal: Moment | None = None
) -> Change:
    applied = apply(fight.state, action, goal)
    name, stored_name, entries, lapsed = narrate(applied)
    state, log = applied.after, fight.log + entries
    if not entries and state == fight.state:
        return Change(name, fight, lapsed)
    if len(log) > MAX_LOG_ENTRIES:
        raise InputError(
            f"The log is full at {MAX_LOG_ENTRIES:,} lines; take the party into a new encounter"
        )
    if isinstance(action, EndFight):
        return Change(name, Fight(state, (), state, log))
    done = Done(name=stored_name, action=action, reached=moment_reached(applied))
    return Change(name, Fight(fight.checkpoint, (*fight.done, done), state, log), lapsed)


def replay(start: Fight, steps: Iterable[Done], narrate: Narrator) -> Iterator[Change]:
    """Do steps again, passing over any that are now refused."""
    for done in steps:
        try:
            change = perform(start, done.action, narrate, done.reached)
        except InputError as error:
            change = Change(done.name, start, (f"{done.name} ({error})",))
        start = change.fight
        yield change
