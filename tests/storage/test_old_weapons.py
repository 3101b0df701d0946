"""Version 2 knew a weapon only by a part of its attacks' names."""

from pathlib import Path

import pytest

from tracker.model.conditions import Condition
from tracker.storage import encounter_file, library

# Written by that release, in the middle of a fight.
FILE = Path(__file__).parents[1] / "data" / "weapons" / "version-2.encounter"
BODY = {"name": "Lump", "locations": [{"id": "torso", "name": "Torso", "role": "torso"}]}


@pytest.fixture(scope="module")
def fight():
    return encounter_file.read(FILE)[0]


def opened(**entry):
    document = {"format": "gurps-combat-tracker library", "version": 2, "entries": [entry]}
    return library.exported_entries(document)[0][0].content


def test_attacks_are_grouped_and_keep_their_places(fight):
    ids = [one.weapon for one in fight.state.combatants[0].sheet.attacks]
    assert ids == ["revolver_36", "axe", "revolver_44", "axe", "grenade"]


def test_nothing_spent_or_dropped_is_lost(fight):
    ann, orc, imp, elf = fight.state.combatants
    assert ann.weapon_states == {"axe": "dropped"}
    # The release showed both revolvers with four shots.
    assert ann.shots_spent == {"revolver_36/6": 2, "revolver_44/6": 2}
    assert {(one.condition, one.weapon, one.level) for one in ann.effects if one.weapon} == {
        ("unbalanced", "axe", 0),
        ("reloading", "revolver_36/6", 9),
        ("reloading", "revolver_44/6", 9),
    }
    assert (orc.level_of(Condition.PARRIED), orc.weapon_states) == (1, {"(shield)": "unready"})
    assert imp.weapon_states == {"(weapon)": "dropped"}
    assert elf.effect_of(Condition.AIMING).weapon == "long_bow"


def test_every_copy_of_an_attack_is_the_sheets_own(fight):
    ann, orc, _, elf = fight.state.combatants
    axe, sword = ann.sheet.attacks[1], orc.sheet.attacks[0]
    assert [who.last_attack for who in (ann, orc, elf)] == [axe, sword, elf.sheet.attacks[0]]
    critical, defense = fight.state.rolls
    assert (critical.exchange.fumbled, critical.exchange.attack, defense.exchange.attack) == (
        sword,
        sword,
        axe,
    )
    # The sword has parried once, so the fist is the better.
    assert {one.weapon for one in defense.exchange.choices} == {None, orc.sheet.attacks[1]}
    assert [one.explosion.attack for one in fight.log if one.explosion] == [ann.sheet.attacks[4]]


def test_an_imported_sheet_keeps_its_guns_apart():
    names = ("Colt (.36)", "Colt (.44)", "Musket (Shoot)", "Musket (Butt)", "Musket (Shoot)")
    attacks = [{"name": name, "shots": None if "Butt" in name else 1} for name in names]
    as_read = {"name": "Tess", "body": BODY, "source": "tess", "attacks": attacks}
    sheet = opened(creature=as_read | {"as_read": as_read})
    ids = [one.weapon for one in sheet.attacks]
    assert ids == ["colt_36", "colt_44", "musket", "musket", "musket_2"]
    assert sheet.as_read.weapons == sheet.weapons


def test_a_weapon_of_the_library_is_held_and_knows_its_skill():
    defaults = [{"name": "Two-Handed Flail"}, {"name": "Knife", "modifier": -4}]
    listed = {"name": "Sting", "modes": [{"attack": {"name": "Sting"}, "defaults": defaults}]}
    attack = opened(weapon=listed).modes[0].attack
    assert (attack.natural, attack.hands, attack.features) == (False, 2, {"flail"})
