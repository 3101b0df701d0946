"""The scratch copy of an encounter that one action works on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.events import Event, Happened, Happening
from tracker.model.base import Frozen, Tally
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.encounter import Encounter
from tracker.model.roll import AnyCheck, OwedRoll
from tracker.rules.anatomy import cannot_stand
from tracker.rules.owing import can_owe, fails_outright

_UPRIGHT = (Posture.STANDING, Posture.CROUCHING)


class Moment(Frozen):
    """Where an action left the turn and the clock, which a correction must not move."""

    round: Tally = 0
    turn: str | None = None
    clock: Tally = 0
    # The rolls, owed beforehand, that passing time made.
    rolls_made: tuple[str, ...] = ()


class Draft:
    """If the action raises, the draft is thrown away and the encounter is as it was."""

    def __init__(self, encounter: Encounter, action_id: str, goal: Moment | None = None) -> None:
        self._original = encounter
        self.action_id = action_id
        # In a replay, where this action ended the first time.
        self.goal = goal
        self.roller = Roller(action_id)
        self.rules = encounter.rules
        self.round = encounter.round
        self.turn = encounter.turn
        self.clock = encounter.clock
        self.seconds_pending = encounter.seconds_pending
        # In turn order.
        self.combatants = {one.id: one for one in encounter.combatants}
        self.rolls = list(encounter.rolls)
        # Each with the round that it fell in.
        self.events: list[tuple[int, Event]] = []

    def encounter(self) -> Encounter:
        return self._original.but(
            rules=self.rules,
            round=self.round,
            turn=self.turn,
            clock=self.clock,
            seconds_pending=self.seconds_pending,
            combatants=tuple(self.combatants.values()),
            rolls=tuple(self.rolls),
        )

    def get(self, combatant_id: str) -> Combatant:
        if combatant_id not in self.combatants:
            raise InputError("That combatant is not in the encounter")
        return self.combatants[combatant_id]

    def put(self, combatant: Combatant) -> None:
        """Store a combatant, with what follows from their state: a fall, and rolls now moot."""
        if combatant.is_senseless:
            combatant = combatant.losing(Condition.STUNNED)
        falls = combatant.is_senseless or (
            combatant.posture in _UPRIGHT and cannot_stand(combatant)
        )
        if falls and combatant.posture is not Posture.PRONE:
            combatant = combatant.but(posture=Posture.PRONE)
        self.combatants[combatant.id] = combatant
        self.rolls = [
            roll
            for roll in self.rolls
            if roll.combatant != combatant.id or _still_applies(roll, combatant)
        ]

    def insert(self, combatant: Combatant, index: int) -> None:
        order = [one for one in self.combatants.values() if one.id != combatant.id]
        order.insert(index, combatant)
        self.combatants = {one.id: one for one in order}

    def remove(self, combatant_id: str) -> None:
        del self.combatants[combatant_id]
        self.rolls = [roll for roll in self.rolls if roll.combatant != combatant_id]

    def owe(self, combatant_id: str, checks: Sequence[AnyCheck], cause: str, at: int = -1) -> None:
        """Add the rolls that the combatant can make: at the end, or before the index given."""
        combatant = self.get(combatant_id)
        if fails_outright(combatant, checks):
            self.put(combatant.gaining(Condition.DEAD))
            self.tell(Happened(Happening.DIES_OF_BEING_FRAGILE, combatant))
            return
        seen: Counter[str] = Counter()
        owed = []
        for check in checks:
            if can_owe(combatant, check.kind):
                seen[check.kind] += 1
                roll_id = f"{cause}/{combatant_id}/{check.kind}{seen[check.kind]}"
                owed.append(OwedRoll(id=roll_id, combatant=combatant_id, cause=cause, check=check))
        index = len(self.rolls) if at < 0 else at
        self.rolls[index:index] = owed

    def tell(self, *events: Event) -> None:
        self.events += ((self.round, event) for event in events)

    @contextmanager
    def holding_events(self) -> Iterator[list[Event]]:
        """Collect what happens in the block, for the caller to tell in its own way."""
        earlier, held = self.events, list[Event]()
        self.events = []
        yield held
        held += (event for _, event in self.events)
        self.events = earlier


def _still_applies(roll: OwedRoll, combatant: Combatant) -> bool:
    place = roll.check.location
    has_location = place is None or any(one.id == place for one in combatant.sheet.body.locations)
    return has_location and can_owe(combatant, roll.kind)
