"""How the GM's own file differs from the fight that is open."""

from datetime import datetime
from typing import NamedTuple

from tracker.fight.history import Fight
from tracker.text import count, first_few

_NAMES_SHOWN = 3


class Mismatch(NamedTuple):
    message: str
    # Whether the file holds a fight that could be opened instead.
    can_open: bool = False


def when(moment: datetime) -> str:
    return f"{moment:%d %b %H:%M:%S}"


def differences(file: Fight, here: Fight) -> str:
    """A sentence about the file."""
    theirs = {who.id: who for who in file.state.combatants}
    ours = {who.id: who for who in here.state.combatants}
    people = {
        "adds": [who.name for key, who in theirs.items() if key not in ours],
        "lacks": [who.name for key, who in ours.items() if key not in theirs],
        "differs for": [who.name for key, who in ours.items() if theirs.get(key, who) != who],
    }
    found = [f"{verb} {first_few(names, _NAMES_SHOWN)}" for verb, names in people.items() if names]
    if file.state.round != here.state.round:
        found.append(f"is in round {file.state.round} and not {here.state.round}")
    elif (file.state.turn, file.state.clock) != (here.state.turn, here.state.clock):
        found.append("is at another turn or time")
    if file.state.rules != here.state.rules:
        found.append("has other house rules")
    if file.state.rolls != here.state.rolls:
        found.append("has other rolls owed")
    if more := len(file.log) - len(here.log):
        found.append(f"has {count(abs(more), 'line')} {'more' if more > 0 else 'fewer'} in its log")
    return f"It {'; '.join(found) or 'differs in its order or its history'}"
