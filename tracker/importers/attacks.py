"""What both programs' attacks go through."""

from collections.abc import Iterable, Sequence
from string import digits
from typing import NamedTuple

from tracker.importers import weapon_figures as figures
from tracker.importers.damage_words import readable
from tracker.importers.findings import Findings, as_name
from tracker.model.attack import Attack

_GUN_SKILLS = ("guns", "gunner", "beam weapons")
_THROWING_SKILLS = ("thrown weapon", "throwing")


class Mode(NamedTuple):
    """One way to use a weapon, as the file writes it."""

    owner: str
    usage: str
    damage: str
    skill: float | None
    skill_name: str
    # The skills that it can be used with, which tell what kind of weapon it is.
    candidates: Sequence[str]
    is_ranged: bool
    reach: str
    parry: str
    block: str
    accuracy: str
    range: str
    rof: str
    shots: str
    recoil: str
    bulk: str


def attack(mode: Mode, st: int, reflexes: bool) -> Attack:
    has_usage = mode.usage and mode.usage != mode.owner
    either = Attack(
        name=as_name(f"{mode.owner} ({mode.usage})" if has_usage else mode.owner),
        damage=as_name(mode.damage, ""),
        skill=figures.level(mode.skill),
        skill_name=as_name(mode.skill_name, ""),
        parry=figures.parry(mode.parry, reflexes),
        block=figures.defense(mode.block, reflexes),
    )
    if not mode.is_ranged:
        return either.but(reach=figures.reach(as_name(mode.reach, "")))
    skills = [one.lower() for one in mode.candidates if "catapult" not in one.lower()]
    shots, reload_seconds = figures.ammunition(mode.shots)
    return either.but(
        ranged=True,
        gun=names_a_gun(skills),
        thrown=mode.shots.lstrip().upper().startswith("T")
        or (not shots and any(word in one for one in skills for word in _THROWING_SKILLS)),
        accuracy=figures.score(mode.accuracy),
        range=figures.yards(mode.range, st),
        rof=figures.rate_of_fire(mode.rof[:100]),
        shots=shots,
        reload_seconds=reload_seconds,
        recoil=figures.score(mode.recoil) or None,
        bulk=figures.bulk(mode.bulk),
    )


def names_a_gun(skills: Iterable[str]) -> bool:
    return any(word in skill.lower() for skill in skills for word in _GUN_SKILLS)


def packed_away(one: Attack, findings: Findings) -> Attack:
    """A weapon that is not in hand can still be drawn to attack, but is no defense."""
    if one.parry is not None or one.block is not None:
        findings.read(f"{one.name} is not equipped, so it does not parry or block")
    return one.but(parry=None, block=None)


def is_usable(one: Attack, st: int) -> bool:
    return readable(one.damage, st) is not None


def reviewed(attacks: Iterable[Attack], st: int, findings: Findings) -> list[Attack]:
    distinct = list(dict.fromkeys(attacks))
    for one in distinct:
        if text := readable(one.damage, st):
            facts = {
                str(one.damage): True,
                "for each point of energy": text.per_point,
                "with fragments": text.carried.fragments,
                "a gun": one.gun,
                f"skill {one.skill}": one.skill is not None,
                f"{one.fp_cost} FP": one.fp_cost,
            }
            findings.read(f"{one.name}: {', '.join(fact for fact, so in facts.items() if so)}")
            if text.stated_type is None:
                findings.guessed(f"{one.name}: it has no damage type, so you give one as it hits")
            if text.carried.note:
                findings.skipped(f"{one.name}: “{text.carried.note}” is only a note")
        else:
            why = f"“{one.damage}” cannot be applied" if one.damage else "it has no damage"
            findings.skipped(f"{one.name}: {why}, and is kept as a note")
    return distinct


def with_parry(one: Attack, score: int) -> Attack:
    """It keeps its U or F."""
    return one.but(parry=f"{max(0, min(score, 999))}{(one.parry or '').lstrip(digits)}")
