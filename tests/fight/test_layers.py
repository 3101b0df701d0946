"""Cover, force fields, and what a hit wears away."""

import pytest
from support import BOOK, HP, Fighter, Game, calc, fighter, pick

from tracker.fight.campaign import back_at_camp
from tracker.fight.history import Fight
from tracker.fight.roster import EditSheet
from tracker.model.armor import ArmorPiece
from tracker.model.effect import Effect

ABLATIVE = {"name": "Foam", "dr": 10, "wear": "ablative"}
SEMI = {"name": "Plate", "dr": 30, "wear": "semi_ablative"}
FIELD = {"name": "Field", "dr": 5, "force_field": True}
COAT = {"name": "Coat", "dr": 4}
HIDE = {"name": "Hide", "dr": 3, "natural": True}


def wear_after(damage, armor, rules=BOOK, **hit):
    return dict(fighter(rules, hp=500, armor=armor).hit(damage, **hit).game["Hero"].wear)


@pytest.mark.parametrize("injury", ["conditional", "hit_points"])
@pytest.mark.parametrize(
    ("damage", "armor", "wear"),
    [
        ("9 burn", [ABLATIVE], {"foam": 9}),
        ("11 burn", [ABLATIVE], {"foam": 10}),
        ("20(2) burn", [ABLATIVE], {"foam": 5}),
        ("4 burn", [COAT, ABLATIVE], {}),
        ("5 burn", [COAT, ABLATIVE], {"foam": 1}),
        ("5 burn", [ABLATIVE, COAT], {"foam": 5}),
        ("7 burn", [ABLATIVE, FIELD], {"foam": 2}),
        ("7 burn", [ABLATIVE | {"natural": True}, COAT], {"foam": 3}),
        ("9 burn", [SEMI], {}),
        ("10 burn", [SEMI], {"plate": 1}),
        ("50 burn", [SEMI], {"plate": 5}),
        ("13 burn", [COAT, SEMI], {}),
        ("14 burn", [COAT, SEMI], {"plate": 1}),
        ("4 cor", [COAT], {}),
        ("5 cor", [HIDE, COAT], {"coat": 1}),
        ("10 cor", [FIELD, COAT], {"coat": 2}),
        ("10 cor", [FIELD], {}),
        ("50 cor", [COAT, HIDE], {"coat": 4}),
        ("10 cor", [COAT | {"dr": 0}, HIDE], {"hide": 2}),
        ("10 cor", [SEMI], {"plate": 3}),
        ("5 cr + 9 cor", [COAT], {}),
        ("4 cr + 9 cor", [COAT], {"coat": 1}),
    ],
)
def test_wear(injury, damage, armor, wear):
    assert wear_after(damage, armor, {"injury": injury, "edge_protection": "off"}) == wear


def test_with_ep_a_piece_stops_only_its_converted_dr():
    assert wear_after("20 burn", [ABLATIVE], HP) == {"foam": 8}


@pytest.mark.parametrize(
    ("dice", "piece", "wear"),
    [
        ("1d+1", ABLATIVE, {"foam": 4}),
        ("2d+2", SEMI, {}),
        ("3d", SEMI, {"plate": 1}),
    ],
)
def test_under_armor_dice_the_mean_wears(dice, piece, wear):
    assert wear_after(f"{dice} pi", [piece], HP, gun=True) == wear


def test_cover_takes_its_share_first():
    assert wear_after("7 burn", [ABLATIVE], cover=5) == {"foam": 2}


def test_wear_counts_against_every_type():
    hero = fighter(BOOK, hp=50, armor=[ABLATIVE | {"dr_vs": {"tox": 6}}]).hit("4 burn")
    assert hero.hit("5 tox")["current_hp"] == 47


def test_cover_and_force_fields_are_not_converted_and_guard_the_eye():
    target = {"armor": [FIELD | {"flexible": True, "locations": ["torso"]}]}
    assert pick(calc("20 imp", HP, target, location="eye", cover=10), "dr", "ep") == (15, 0)


def test_a_force_field_is_hard_under_armor_dice():
    target = {"armor": [FIELD | {"dr": 7, "ballistic": True}]}
    assert calc("5d pi", HP, target, gun=True)["to_roll"] == "3d"


@pytest.mark.parametrize(("change", "dr"), [(3, 12), (-5, 4), (-20, 2)])
def test_an_effect_changes_dr_but_not_cover(change, dr):
    hero = fighter(BOOK, armor=[COAT, HIDE]).set(cover=ArmorPiece(dr=2))
    hero.set(effects=[Effect(name="Hex", modifiers={"dr": change})])
    assert hero["dr"]["torso"] == dr
    assert "Hex" in str(hero.hit("1 cr").game.fight.log[-1].steps)


def test_a_severed_part_keeps_the_wear_of_its_armor_and_leaves_the_force_field():
    troll = fighter(BOOK, hp=20, traits=["independent_body_parts"], armor=[SEMI, FIELD])
    troll.hit("55 cut", "left_arm")
    assert troll.part("left arm")["dr"]["left_arm"] == 25


def _with_armor(hero, *armor):
    who = hero.game["Hero"]
    return hero.do(EditSheet(combatant=who.id, sheet=who.sheet.but(armor=armor), side=who.side))


def test_wear_stays_with_a_piece_that_is_renamed_and_moved():
    hero = fighter(BOOK, armor=[ABLATIVE]).hit("4 burn")
    (foam,) = hero.game["Hero"].sheet.armor
    assert foam.dr == 10
    assert _with_armor(hero, COAT, foam.but(name="Gel"))["dr"]["torso"] == 4 + 6


def test_a_piece_that_is_thrown_away_leaves_no_wear_for_a_new_one():
    hero = fighter(BOOK, armor=[ABLATIVE]).hit("4 burn")
    assert _with_armor(_with_armor(hero), ABLATIVE)["dr"]["torso"] == 10


def test_the_party_brings_wear_and_effects_to_the_next_fight_but_not_its_cover():
    hero = fighter(BOOK, armor=[ABLATIVE]).hit("4 burn").set(cover=ArmorPiece(dr=5))
    hero.set(effects=[Effect(name="Blessed", seconds=9), Effect(name="Rage", until="fight")])
    later = Game(**BOOK)
    later.fight = Fight.starting_at(back_at_camp(later.state, hero.game.state.but(round=0)))
    assert (Fighter(later, "Hero")["dr"]["torso"], Fighter(later, "Hero")["effects"]) == (
        6,
        ["blessed"],
    )
