"""A sheet's attacks become weapons with modes, and a weapon goes by its id and not by its name."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from tracker.model.base import id_from
from tracker.model.weapon_words import read_mode, read_weapons, weapon_named_in
from tracker.storage.migrations.records import Json, at, in_lists, without

# What version 2 took off an attack's name to get its weapon's.
_MODE = r"(?i)\s*(?:[(,].*|\b(?:swing|swung|thrust|thrown)\b)\s*$"
# In a sheet's file, this is a part of the item's name and no way of using it.
_CALIBER = r"\(\.?\d[^()]*\)\s*$"
_FROM_THE_MILDEST = ("unready", "dropped", "broken")


def sheet(old: Json) -> Json:
    if "attacks" not in old:
        return old
    names = [
        name if old.get("source") and re.search(_CALIBER, name) else weapon_named_in(name)
        for name in (one["name"] for one in old["attacks"])
    ]
    return without(old, "attacks") | {"weapons": read_weapons(old["attacks"], names)}


def listed_weapon(old: Json) -> Json:
    names = [one["attack"]["name"] for one in old["modes"]]
    held = not all(re.search(r"(?i)\((?:punch|kick|bite|stomp)\)$", name) for name in names)

    def mode(listed: Json) -> Json:
        own = [one["name"] for one in listed.get("defaults", ()) if not one.get("modifier")]
        return listed | {"attack": read_mode(listed["attack"], held, ", ".join(own))}

    return in_lists(old, modes=mode)


def encounter(content: Json) -> Json:
    """Once its sheets are migrated: all that is a copy of an attack, or names a weapon."""
    state = content.get("state")
    if not (isinstance(state, dict) and isinstance(state.get("combatants", []), list)):
        return content
    everyone = [one for one in state.get("combatants", ()) if isinstance(one, dict)]
    sheets = {str(one.get("id")): one.get("sheet") for one in everyone}

    def copy_of(owner_id: str) -> Callable[[Json], Json]:
        return lambda attack: _as_on_the_sheet(attack, sheets.get(owner_id))

    def with_its_attack(record: Json) -> Json:
        return at(record, attack=copy_of(record["attacker"]))

    def roll(owed: Json) -> Json:
        def with_its_weapon(record: Json) -> Json:
            return at(record, weapon=copy_of(owed["combatant"]))

        check = at(with_its_weapon(owed["check"]), exchange=with_its_attack)
        return owed | {"check": in_lists(check, choices=with_its_weapon)}

    def combatant(who: Json) -> Json:
        who = at(who, last_attack=copy_of(who["id"]))
        return at(who, tactics=lambda old: _tactics(old, who))

    content = in_lists(content, log=lambda line: at(line, explosion=with_its_attack))
    return content | {"state": in_lists(state, combatants=combatant, rolls=roll)}


def _modes(owner: Json | None) -> list[Json]:
    return [mode for weapon in (owner or {}).get("weapons", ()) for mode in weapon["modes"]]


def _as_on_the_sheet(attack: Json, owner: Json | None) -> Json:
    """The copy may differ, as when the GM gave its damage a type or has edited the sheet since."""
    namesakes = [one for one in _modes(owner) if one["name"] == attack["name"]]
    if not namesakes:
        return read_mode(attack)
    mode = max(namesakes, key=lambda one: sum(one.get(key) == attack[key] for key in attack))
    read = ("weapon", "order", "natural", "uses", "hands", "features")
    return attack | {key: mode[key] for key in read if key in mode}


def _old_name(mode: Json) -> str:
    return re.sub(_MODE, "", mode["name"]) or str(mode["name"])


def _tactics(old: Json, who: Json) -> Json:
    """Where one name stood for two weapons, each is as the name was."""
    modes = _modes(who["sheet"])

    def weapons(name: str) -> list[str]:
        listed = [one["weapon"] for one in modes if _old_name(one) == name]
        if name == "Shield" or (name == "Weapon" and not listed):
            listed.append(f"({name.lower()})")
        return listed or [name and id_from(name)]

    def magazines(key: str) -> list[str]:
        name, _, shots = key.rpartition("/")
        fitting = [one for one in modes if (_old_name(one), str(one.get("shots"))) == (name, shots)]
        return [f"{one['weapon']}/{shots}" for one in fitting] or [f"{id_from(name)}/{shots}"]

    def aim(held: Json) -> Json:
        ids, last = weapons(held["weapon"]), (who.get("last_attack") or {}).get("weapon")
        return held | {"weapon": last if last in ids else ids[0]}

    new = at(
        old,
        aim=aim,
        mishaps=lambda one: _rekeyed(one, weapons, _FROM_THE_MILDEST.index),
        parries=lambda one: _rekeyed(one, weapons, int),
        shots_spent=lambda one: _rekeyed(one, magazines, int),
        seconds_to_reload=lambda one: _rekeyed(one, magazines, int),
    )
    unbalanced = {one for name in old.get("unbalanced", ()) for one in weapons(name)}
    return new | {"unbalanced": sorted(unbalanced)}


def _rekeyed(old: Json, keys: Callable[[str], Iterable[str]], size: Callable[[Any], int]) -> Json:
    """Where two names are now one weapon, the greater value stands."""
    return {
        new: old[key] for key in sorted(old, key=lambda key: size(old[key])) for new in keys(key)
    }
