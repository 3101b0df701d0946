"""The GM's own encounter file."""

from pathlib import Path

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.history import Done, Fight
from tracker.model.base import Frozen
from tracker.model.encounter import MAX_LOG_ENTRIES, Encounter, LogEntry
from tracker.model.roll import RollKind
from tracker.model.wound import Pain
from tracker.storage import documents
from tracker.storage.disk import DiskError

VERSION = 1
SUFFIX = ".encounter"
_KIND = "encounter"
_ROLLS_AT_A_LOCATION = (RollKind.ACCUMULATION, RollKind.PAIN, RollKind.CRIPPLING, RollKind.TREAT)


class DamagedFileError(InputError):
    def __init__(self, path: Path, cause: InputError) -> None:
        super().__init__(f"Could not open {path.name}. {cause}")
        self.path, self.cause = path, cause


class StoredFight(Frozen):
    state: Encounter
    log: tuple[LogEntry, ...] = Field(default=(), max_length=MAX_LOG_ENTRIES)
    checkpoint: Encounter
    actions: tuple[Done, ...] = ()

    @staticmethod
    def of(fight: Fight) -> "StoredFight":
        return StoredFight(
            state=fight.state, log=fight.log, checkpoint=fight.checkpoint, actions=fight.done
        )

    def fight(self) -> Fight:
        _check_references(self.state)
        _check_references(self.checkpoint)
        return Fight(self.checkpoint, self.actions, self.state, self.log)


def encode(fight: Fight) -> bytes:
    with documents.collector_paused():
        return documents.readable(documents.stamped(_KIND, VERSION, StoredFight.of(fight)))


def decode(data: bytes) -> Fight:
    with documents.collector_paused():
        document = documents.parse_object(documents.decode(data))
        content = documents.unstamped(_KIND, VERSION, document)
        return documents.validate(StoredFight, content).fight()


def read(path: Path) -> tuple[Fight, bytes]:
    try:
        data = documents.read_bytes(path)
        return decode(data), data
    except DiskError:
        raise
    except documents.NewerVersionError as error:
        raise documents.NewerVersionError(f"Could not open {path.name}. {error}") from None
    except InputError as error:
        raise DamagedFileError(path, error) from None


def _check_references(encounter: Encounter) -> None:
    places: dict[str, set[str]] = {}
    for who in encounter.combatants:
        if who.id in places:
            raise InputError(f"“{who.name}” > id: another combatant has it too")
        places[who.id] = {location.id for location in who.sheet.body.locations}
        if unknown := sorted(who.wounds.keys() - places[who.id]):
            raise InputError(f"“{who.name}” > wounds: the body has no location “{unknown[0]}”")
    if encounter.turn is not None and encounter.turn not in places:
        raise InputError(f"turn: no combatant has the id “{encounter.turn}”")
    for roll in encounter.rolls:
        if roll.combatant not in places:
            raise InputError(f"rolls: no combatant has the id “{roll.combatant}”")
        name = encounter.find(roll.combatant).name
        needs_location = roll.location is not None or roll.kind in _ROLLS_AT_A_LOCATION
        if needs_location and roll.location not in places[roll.combatant]:
            raise InputError(f"rolls > location: “{name}” has no location “{roll.location}”")
        if roll.kind is RollKind.PAIN and not Pain.MILD <= roll.stake <= Pain.AGONY:
            raise InputError(f"rolls > stake: “{name}” has a grade of pain outside 1 to 5")
