"""What the rows of the table of traits do."""

import pytest
from records import BY_HP, ann, parts
from support import BOOK, HP, calc, fighter, owed, sheet

from tracker.model.vocabulary import Stat
from tracker.rules.any_roll import terms_for
from tracker.rules.modifiers import total
from tracker.rules.traits import is_a_master, trait_terms
from tracker.text import DAY, HOUR

GOLEM = {"hp": 20, "other_traits": ["Immunity to Metabolic Hazards"]}


def test_very_fit_counts_in_place_of_the_fit_that_it_includes():
    terms = trait_terms(sheet(traits=["fit", "very_fit"]), Stat.HT)
    assert parts(terms) == [("trait", 2, "Very Fit")]


@pytest.mark.parametrize("rules", [{}, HP])
@pytest.mark.parametrize(
    ("hazard", "damage"),
    [("Poison", "8 tox"), ("Fire", "30 burn"), ("Crushing", "30 cr"), ("Cutting", "30 cut")],
)
def test_an_immunity_leaves_no_wound_roll_or_condition(rules, hazard, damage):
    rules = rules | {"catching_fire": True}
    hero = fighter(rules, other_traits=[f"Immunity to {hazard}"]).hit(damage)
    assert (hero["wounds"], hero.owed, hero.game["Hero"].effects) == ({}, [], ())
    assert fighter(rules).hit(damage).wound()


@pytest.mark.parametrize(
    ("damage", "injury", "fp"),
    [
        ("2 imp + 3 tox", 4, 0),
        ("2 imp follow-up 3 tox resist HT-2 4 cycles every 10 s", 4, 0),
        ("3 tox follow-up 5 cor", 0, 0),
        ("3 tox follow-up 2 fat", 0, 2),
        ("3 fat", 0, 3),
    ],
)
def test_immunity_to_poison_stops_tox_and_what_it_carries_but_never_fatigue(damage, injury, fp):
    golem = fighter(BOOK, **GOLEM).hit(damage)
    who = golem.game["Hero"]
    assert (20 - golem["current_hp"], who.fp_lost, golem.owed, who.effects) == (injury, fp, [], ())


def test_any_other_immunity_counts_when_the_gm_says_so():
    target = {"other_traits": ["Immunity to Disease"]}
    assert [calc("4 tox", HP, target, immune=said)["injury"] for said in (False, True)] == [4, 0]


@pytest.mark.parametrize(
    ("traits", "kind", "target"),
    [
        (["Resistant to Poison (+3)"], "tox", 11),
        (["Resistant to Poison (+3)", "Resistant to Metabolic Hazards (+8)"], "tox", 16),
        (["Resistant to Poison (+3)"], "fat", 8),
        (["Resistant to Disease (+8)"], "tox", 8),
    ],
)
def test_the_best_resistant_adds_to_the_roll(traits, kind, target):
    hero = fighter(BOOK, hp=20, other_traits=traits).hit(f"2 imp + 3 {kind} resist HT-2")
    assert hero.owed == [("resist", target)]


def test_unnatural_fails_its_death_roll():
    assert owed(calc("20 tox", HP))[0] == ("death", 10)
    assert "dead" in fighter(HP, other_traits=["Unnatural"]).hit("20 tox")["conditions"]


@pytest.mark.parametrize("rules", [{}, HP])
@pytest.mark.parametrize(
    ("level", "left"), [(1, {"dead"}), (2, {"unconscious"}), (3, {"unconscious", "fled"})]
)
def test_what_the_worst_injury_does_to_the_unkillable(rules, level, left):
    hero = fighter(rules, other_traits=[f"Unkillable {level}"]).hit("1000 tox")
    assert set(hero["conditions"]) & {"dead", "unconscious", "fled"} == left
    if level > 1:
        hero.hit("1000 tox")
        assert (hero["current_hp"] == -100) if rules else (hero.severity() == 5)


def test_unkillable_2_wakes_at_1_hp_and_3_returns_when_whole():
    hero = fighter(HP, other_traits=["Unkillable 3"]).hit("130 tox").heal(100).wait(DAY)
    assert ("unconscious" in hero["conditions"], hero.owed) == (True, [])
    assert {"unconscious", "fled"} & set(hero.heal(1)["conditions"]) == {"fled"}
    assert "fled" not in hero.heal(9)["conditions"]


def test_unkillable_3_regenerates_while_it_is_gone():
    hero = fighter(HP, other_traits=["Unkillable 3", "Regeneration (Fast)"]).hit("130 tox")
    assert (hero.wait(2 * HOUR)["current_hp"], "fled" in hero["conditions"]) == (10, False)


@pytest.mark.parametrize(
    ("trait", "name", "skill", "is_covered"),
    [
        ("Weapon Master", "Club", "", True),
        ("Trained by a Master", "Club", "", True),
        ("Weapon Master (Bow)", "Longbow", "Bow", True),
        ("Weapon Master (Bow)", "Crossbow", "Crossbow", False),
        ("Weapon Master (Rapiers)", "Fine Rapier (Thrust)", "", True),
        ("Weapon Master (Knife)", "Dagger", "Thrown Weapon (Knife)", True),
        ("Weapon Master (Axe)", "Mace", "Axe/Mace", False),
        ("Weapon Master (all swords)", "Katana", "Two-Handed Sword", True),
        ("Weapon Master (all swords)", "Spear", "Spear", False),
    ],
)
def test_which_weapons_a_master_has_mastered(trait, name, skill, is_covered):
    master = sheet(other_traits=[trait], attacks=[{"name": name, "skill_name": skill}])
    assert is_a_master(master, master.attacks[0]) == is_covered


@pytest.mark.parametrize(
    ("state", "changes"),
    [
        ({"effects": ["grappled"]}, [-4, 0, 0, 0, 0]),
        ({"effects": [{"name": "Dull", "modifiers": {"iq": -4}}]}, [0, -4, -4, 0, 0]),
        ({"shocks": [{"points": 2, "location": "torso"}]}, [-2, -2, -2, 0, 0]),
        ({"traits": ["fit"]}, [0, 0, 0, 0, 0]),
    ],
)
def test_a_skill_is_modified_as_its_attribute_is(state, changes):
    names = ["Juggling", "First Aid/TL3 (Human)", "Tracking", "Intimidation", "Swimming"]
    who = ann(skills=[{"name": name, "level": 12} for name in names], **state)
    assert [total(terms_for(who, name, 0, BY_HP)) - 12 for name in names] == changes
