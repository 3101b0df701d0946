"""The scratch copy of an encounter that one action works on."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.encounter import Encounter, LogEntry
from tracker.model.roll import Check, OwedRoll
from tracker.rules.anatomy import cannot_stand
from tracker.rules.hit import can_owe, fails_outright
from tracker.text import count, listed

_UPRIGHT = (Posture.STANDING, Posture.CROUCHING)


class Draft:
    """If the action raises, the draft is thrown away and the encounter is as it was."""

    def __init__(self, encounter: Encounter, action_id: str) -> None:
        self.action_id = action_id
        self.roller = Roller(action_id)
        self.rules = encounter.rules
        self.round = encounter.round
        self.turn = encounter.turn
        self.clock = encounter.clock
        self.seconds_pending = encounter.seconds_pending
        # In turn order.
        self.combatants = {one.id: one for one in encounter.combatants}
        self.rolls = list(encounter.rolls)
        self.entries: list[LogEntry] = []
        # The parts of the action that a replay found no longer to apply.
        self.lapsed: list[str] = []

    def encounter(self) -> Encounter:
        return Encounter(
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

    def owe(self, combatant_id: str, checks: Sequence[Check], cause: str, at: int = -1) -> None:
        """Add the rolls that the combatant can make: at the end, or before the index given."""
        combatant = self.get(combatant_id)
        if fails_outright(combatant, checks):
            self.put(combatant.gaining(Condition.DEAD))
            self.say(f"{combatant.name} is Fragile, and dies.")
            return
        seen: Counter[str] = Counter()
        owed = []
        for check in checks:
            if can_owe(combatant, check.kind):
                seen[check.kind] += 1
                roll_id = f"{cause}/{combatant_id}/{check.kind}{seen[check.kind]}"
                owed.append(
                    OwedRoll(**dict(check), id=roll_id, combatant=combatant_id, cause=cause)
                )
        index = len(self.rolls) if at < 0 else at
        self.rolls[index:index] = owed

    def say(self, text: str, working: Iterable[str] = ()) -> None:
        self.entries.append(
            LogEntry(action=self.action_id, round=self.round, text=text, working=tuple(working))
        )

    def names(self, ids: Iterable[str]) -> str:
        names = [self.get(one).name for one in dict.fromkeys(ids)]
        return listed(names) if len(names) <= 2 else count(len(names), "combatant")


def _still_applies(roll: OwedRoll, combatant: Combatant) -> bool:
    has_location = roll.location is None or any(
        location.id == roll.location for location in combatant.sheet.body.locations
    )
    return has_location and can_owe(combatant, roll.kind)
