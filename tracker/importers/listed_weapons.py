"""The weapons of a GCS equipment list, and what they come to in a creature's hands."""

import re

from tracker.importers import attacks, weapon_figures
from tracker.importers.findings import Findings, as_name
from tracker.importers.gcs_rows import Node
from tracker.importers.gcs_weapons import after_the_dice, read_attack, skill_name_in
from tracker.model.attack import Attack, Feature
from tracker.model.sheet import Sheet
from tracker.model.weapon import Default, ListedMode, ListedWeapon, Weapon
from tracker.model.weapon_words import read_mode

_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}
_ANYONE = dict.fromkeys(_ATTRIBUTES, 10)


def read_listed_weapon(item: Node, name: str, findings: Findings) -> ListedWeapon | None:
    modes = [_mode(item, one, findings) for one in item.nodes("weapons") if not one.flag("hide")]
    for mode in modes:
        if attacks.is_usable(mode.attack, _ANYONE["st"]):
            findings.read(f"{name}: {mode.attack.damage}")
        else:
            findings.skipped(f"{name}: “{mode.attack.damage}” is kept as a note")
    if modes and item.modifiers:
        findings.skipped(f"{name}: what its modifiers may add to the weapon")
    return ListedWeapon(name=name, modes=tuple(modes)) if modes else None


def wielded(weapon: ListedWeapon, sheet: Sheet) -> Weapon:
    """Each mode at the creature's best skill or default, with the defenses that follow from it."""
    modes = tuple(_wielded(mode, sheet) for mode in weapon.modes)
    # The library tells weapons apart by their tech level, which is no part of the name.
    return Weapon(name=re.sub(r"(?<=.) \(TL[^()]*\)$", "", weapon.name), modes=modes)


def _mode(item: Node, weapon: Node, findings: Findings) -> ListedMode:
    attack = read_attack(item, weapon, _ANYONE, [], False, findings)
    defaults = [
        Default(
            name=_ATTRIBUTES.get(one.text("type").lower()) or skill_name_in(one),
            modifier=int(max(-99, min(one.number("modifier") or 0, 99))),
        )
        for one in weapon.nodes("defaults")
    ]
    damage = _by_strength(weapon["damage"]) or attack.damage
    return ListedMode(
        attack=attack.but(
            damage=damage, skill=None, skill_name="", skill_counts_st=False, parry=None, block=None
        ),
        defaults=tuple(defaults),
        **{key: as_name(weapon.text(key), "") for key in ("parry", "block", "range")},
    )


def _by_strength(parts: Node) -> str | None:
    """Left as a swing or a thrust, so that it follows the wielder's ST."""
    if parts.text("st") not in ("sw", "thr"):
        return None
    base = parts.text("base")
    text = parts.text("st") + (f"+{base}" if base[:1].isdigit() else base)
    if per_die := parts.number("modifier_per_die"):
        text += f" {per_die:+g} per die"
    return as_name(text + after_the_dice(parts))


def _wielded(mode: ListedMode, sheet: Sheet) -> Attack:
    scores = (sheet.st, sheet.dx, sheet.iq, sheet.ht, sheet.full_will, sheet.full_per)
    known = [
        *((one.name, one.level) for one in sheet.skills),
        # A stat block often gives a skill only beside an attack.
        *((one.skill_name, one.skill) for one in sheet.attacks if one.skill is not None),
    ]
    levels = {_plain(name): (level, name) for name, level in reversed(known)}
    levels |= {
        _plain(name): (score, name)
        for name, score in zip(_ATTRIBUTES.values(), scores, strict=True)
    }
    usable = [
        (level + default.modifier, name)
        for default in mode.defaults
        for key, (level, name) in levels.items()
        if _plain(default.name) in (key, key.partition(" (")[0])
    ]
    attack = mode.attack
    if attack.is_ranged and mode.range:
        attack = attack.but(range=weapon_figures.yards(mode.range, sheet.st))
    if not usable:
        return attack
    skill, name = max(usable, key=lambda one: one[0])
    skill = max(-99, min(skill, 999))
    parry, block = (_defense(text, skill, sheet) for text in (mode.parry, mode.block))
    kind = "".join(re.findall("[UF]", mode.parry.upper())[:1])
    by_skill = {Feature.NIMBLE, Feature.MARTIAL}.intersection(
        read_mode({"skill_name": name})["features"]
    )
    return attack.but(
        skill=skill,
        skill_name=name,
        features=attack.features | by_skill,
        parry=None if parry is None else f"{parry}{kind}",
        block=block,
    )


def _defense(modifier: str, skill: int, sheet: Sheet) -> int | None:
    written = re.match(r"[+-]?[0-9]{1,2}", modifier)
    return max(0, min(3 + skill // 2 + int(written[0]) + sheet.db, 999)) if written else None


def _plain(skill_name: str) -> str:
    return re.sub(r"/tl[0-9^]*", "", skill_name.lower())
