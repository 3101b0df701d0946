"""Hit locations, and the wounding multiplier of each type at each."""

import pytest
from support import HP, calc, fighter, owed

from tracker.errors import InputError

KINDS = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "burn tbb", "cor", "tox")
# The injury from 30 points of each of those.
PLAIN = [30, 45, 60, 15, 30, 45, 60, 30, 30, 30, 30]
BRAIN = [120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 30]
VITALS = [30, 45, 90, 90, 90, 90, 90, 30, 60, 30, 30]
FACE = [30, 45, 60, 15, 30, 45, 60, 30, 30, 45, 30]
LIMB = [30, 45, 30, 15, 30, 30, 30, 30, 30, 30, 30]
UNLIVING = [30, 45, 30, 6, 10, 15, 30, 30, 30, 30, 30]
HOMOGENOUS = [30, 45, 15, 3, 6, 10, 15, 30, 30, 30, 30]
EACH_ROLE = ["skull", "eye", "face", "neck", "torso", "vitals", "groin", "left_arm", "left_foot"]


@pytest.mark.parametrize(
    ("traits", "locations", "injuries"),
    [
        ([], ["torso", "groin", "large_area"], PLAIN),
        ([], ["skull", "eye"], BRAIN),
        ([], ["vitals"], VITALS),
        ([], ["neck"], [45, 60, 60, 15, 30, 45, 60, 30, 30, 45, 30]),
        ([], ["face"], FACE),
        ([], ["left_arm", "right_leg", "right_hand", "left_foot"], LIMB),
        (["unliving"], ["torso", "left_arm"], UNLIVING),
        (["unliving"], ["skull"], BRAIN),
        (["unliving"], ["vitals"], VITALS),
        (["unliving"], ["neck"], [45, 60, 30, 6, 10, 15, 30, 30, 30, 45, 30]),
        (["homogenous"], EACH_ROLE, HOMOGENOUS),
        (["diffuse"], EACH_ROLE, PLAIN),
        (["no_brain"], ["skull", "eye"], FACE),
        (["no_head"], ["eye"], FACE),
        (["no_vitals"], ["vitals", "groin"], PLAIN),
    ],
)
def test_the_multiplier_table(traits, locations, injuries):
    target, bare = {"hp": 1000, "traits": traits}, {"area": True, "overrule": {"dr": 0}}
    for location in locations:
        found = [calc(f"30 {kind}", HP, target, location=location, **bare) for kind in KINDS]
        assert [result["injury"] for result in found] == injuries, location


@pytest.mark.parametrize("rules", [{}, HP])
def test_fatigue_costs_its_own_value_in_fp_and_nothing_else(rules):
    target = {"damage_reduction": 2}
    result = calc("9 fat", rules, target, location="eye", vulnerability=4)
    assert (result["fp"], result["shock"], owed(result)) == (9, 0, [])
    assert not result["injury"]
    assert result["severity"] is None


@pytest.mark.parametrize(
    ("rules", "traits", "damage", "location", "injury"),
    [
        ({}, [], "30 pi-", "torso", 30),
        ({}, [], "30 cut", "neck", 45),
        ({"ep_never_worse": True}, [], "30 pi-", "torso", 15),
        ({"ep_never_worse": True}, [], "30 imp", "torso", 30),
        ({}, ["unliving"], "30 pi", "torso", 10),
        ({}, ["homogenous"], "30 pi", "torso", 6),
    ],
)
def test_the_blunt_part_wounds_as_crushing(rules, traits, damage, location, injury):
    target = {"hp": 100, "traits": traits, "armor": [{"ep": "inf"}]}
    assert calc(damage, HP | rules, target, location=location)["injury"] == injury


def test_toughness_takes_off_the_through_part_at_no_more_than_1_a_point():
    injuries = {"10 imp": 20 - 4, "10 cr": 10 - 4, "10 pi-": 5 - 2, "3 imp": 6 - 3, "4 cr": 0}
    found = {damage: calc(damage, HP, {"toughness": 4})["injury"] for damage in injuries}
    assert found == injuries


# fmt: off
RANDOM = {
    3: "skull", 4: "skull", 5: "face", 6: "right_leg", 7: "right_leg", 8: "right_arm", 9: "torso",
    10: "torso", 11: "groin", 12: "left_arm", 13: "left_leg", 14: "left_leg", 15: "hand",
    16: "foot", 17: "neck", 18: "neck",
}
# fmt: on


def test_the_random_locations():
    hero = fighter()
    assert all(hero.location_rolled(total).endswith(place) for total, place in RANDOM.items())
    assert {hero.location_rolled(15, str(seed)) for seed in range(20)} == {
        "left_hand",
        "right_hand",
    }
    rolled = [hero.random_location(str(seed)) for seed in range(20)]
    assert len(set(rolled)) > 5
    assert all(place.endswith(RANDOM[total]) for total, place in rolled)


@pytest.mark.parametrize(
    ("trait", "label", "missing", "totals"),
    [
        ("no_head", "No Head", {"skull", "face"}, [3, 4, 5]),
        ("no_neck", "No Neck", {"neck"}, [17, 18]),
        ("no_eyes", "No Eyes", {"eye"}, []),
    ],
)
def test_a_missing_location_is_refused_or_becomes_the_torso(trait, label, missing, totals):
    hero = fighter(traits=[trait])
    assert fighter().places_to_hit().keys() - hero.places_to_hit().keys() == missing
    assert [total for total in RANDOM if hero.location_rolled(total) == "torso"] == sorted(
        [9, 10, *totals]
    )
    for place in missing:
        with pytest.raises(InputError, match=f"^The {place} cannot be hit: Hero has {label}$"):
            hero.hit("1 cr", place)


def test_the_places_to_hit_begin_with_the_torso_and_end_with_a_large_area():
    first, *_, last = fighter().places_to_hit().items()
    assert (first, last) == (("torso", "Torso"), ("large_area", "Large area"))
