"""What both programs' attacks go through."""

from collections.abc import Iterable

from tracker.dice.parser import parse_damage
from tracker.errors import InputError
from tracker.importers.findings import Findings, as_name
from tracker.model.attack import Attack

_GUN_SKILLS = ("guns", "gunner", "beam weapons")


def attack(owner: str, usage: str, damage: str, skills: Iterable[str]) -> Attack:
    name = f"{owner} ({usage})" if usage and usage != owner else owner
    gun = any(
        word in skill.lower() and "catapult" not in skill.lower()
        for skill in skills
        for word in _GUN_SKILLS
    )
    return Attack(name=as_name(name), damage=as_name(damage, ""), gun=gun)


def is_usable(one: Attack, st: int) -> bool:
    try:
        parse_damage(one.damage, st)
    except InputError:
        return False
    return True


def reviewed(attacks: Iterable[Attack], st: int, findings: Findings) -> list[Attack]:
    distinct = list(dict.fromkeys(attacks))
    for one in distinct:
        if is_usable(one, st):
            findings.read(f"{one.name}: {one.damage}{', a gun' if one.gun else ''}")
        else:
            why = f"“{one.damage}” cannot be applied" if one.damage else "it has no damage"
            findings.skipped(f"{one.name}: {why}, and is kept as a note")
    return distinct
