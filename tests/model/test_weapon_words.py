"""How typed attacks become weapons, and what their names and skills are taken to mean."""

import pytest
from duel import RIFLE, Duel
from support import sheet

from tracker.errors import InputError


def read(name="It", **fields):
    return sheet(attacks=[{"name": name, **fields}]).attacks[0]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["Spear (Thrust)", "Axe", "Spear (Thrown)", "Net"], ["spear", "axe", "spear", "net"]),
        (["Rapier thrust", "rapier, swung", "Thrown Rapier"], ["rapier"] * 3),
        (["Knife, Large", "Knife, Small"], ["knife_large", "knife_small"]),
        (["Axe (Fine) (Swung)", "Axe (Cheap) (Swung)"], ["axe_fine", "axe_cheap"]),
        (["(shield)", "Thrust", "?"], ["shield", "thrust", "item"]),
    ],
)
def test_modes_are_grouped_and_keep_their_order(names, ids):
    attacks = sheet(attacks=[{"name": name} for name in names]).attacks
    assert [(one.name, one.weapon) for one in attacks] == list(zip(names, ids, strict=True))


def test_two_guns_of_one_name_have_a_load_each():
    assert Duel(RIFLE, RIFLE).play("/a orc #1 @2 x3").shots() == [27, 30]


def test_every_id_has_a_name():
    own = sheet(attacks=[{"name": "Great Axe (Swung)"}])
    ids = ("great_axe", "(shield)", "old_bow", "")
    assert list(map(own.weapon_name, ids)) == ["Great Axe", "Shield", "Old bow", "Weapon"]


@pytest.mark.parametrize(
    ("name", "fields", "natural", "uses"),
    [
        ("Sting", {"damage": "1d imp"}, True, "tail"),
        ("Sting", {"skill_name": "Broadsword"}, False, None),
        ("Sting", {"damage": "sw+1 cut"}, False, None),
        ("Claws", {"damage": "sw+1 cut"}, True, "hand"),
        ("Talons (Kick)", {}, True, "leg"),
        ("Chop", {"skill_name": "Karate"}, True, "hand"),
        ("Fireball", {"skill_name": "Innate Attack (Projectile)"}, True, None),
        ("Bite", {"natural": False}, False, None),
        ("Bite", {"uses": "left_hand"}, True, "left_hand"),
    ],
)
def test_natural_or_held(name, fields, natural, uses):
    mode = read(name, **fields)
    assert (mode.natural, mode.uses) == (natural, uses)


def test_one_mode_shows_that_the_others_are_held():
    names = ("Sting (Thrust)", "Sting (Swung)", "Musket", "Musket (Butt)")
    assert not any(one.natural for one in sheet(attacks=[{"name": n} for n in names]).attacks)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"strength": 11}, (11, 1, False)),
        ({"strength": "11†"}, (11, 2, False)),
        ({"strength": "13‡"}, (13, 2, True)),
        ({"skill_name": "Two-Handed Sword"}, (None, 2, False)),
        ({"skill_name": "Bow", "hands": 1}, (None, 1, False)),
    ],
)
def test_strength_and_hands(fields, expected):
    mode = read(**fields)
    assert (mode.least_st, mode.hands, mode.unreadies) == expected


@pytest.mark.parametrize(
    ("fields", "features"),
    [
        ({"damage": "3d burn tbb", "ranged": True}, {"beam"}),
        ({"damage": "3d burn tbb"}, set()),
        ({"skill_name": "Beam Weapons (Pistol)", "gun": True}, {"beam"}),
        ({"skill_name": "Two-Handed Flail"}, {"flail"}),
        ({"name": "Nunchaku", "skill_name": "Flail"}, {"flail", "nunchaku"}),
        ({"damage": "thr-1 cr"}, {"thrust"}),
        ({"damage": "1d imp"}, {"thrust"}),
        ({"name": "Staff (Thrust)", "damage": "1d cr"}, {"thrust"}),
        ({"damage": "1d cut follow-up 1d imp"}, set()),
        ({"name": "Shuriken", "thrown": True}, {"small_thrown"}),
        ({"skill_name": "Knife"}, {"knife"}),
        ({"name": "Long knife", "skill_name": "Shortsword"}, set()),
        ({"skill_name": "Boxing"}, {"nimble"}),
        ({"skill_name": "Judo"}, {"nimble", "martial"}),
    ],
)
def test_features(fields, features):
    assert read(**fields).features == features


def test_a_range_may_be_in_times_st():
    sling = read(range="x6/×10")
    assert (sling.is_ranged, sling.half_damage_range(12), sling.maximum_range(12)) == (
        True,
        72,
        120,
    )
    duel = Duel({"name": "Sling", "damage": "sw pi", "range": "x6/x10"}, ann={"st": 12})
    duel.refuses("/a orc sling @121", "reaches 120 yards")


def test_half_a_point_of_recoil_scores_two_hits_for_each_point():
    """Eight shots are +1, so 13 makes it by 2."""
    duel = Duel(RIFLE | {"recoil": 0.5})
    duel.play("/a orc rifle @2 x8; /roll ann attack 13; /roll orc defense fail")
    assert len(duel.dice()) == 5


@pytest.mark.parametrize(
    ("attacks", "cause"),
    [
        ([{"name": "Axe", "strength": "lots"}], "attacks > “Axe”: strength should be written as"),
        ([{"name": "Axe", "recoil": 1.5}], "recoil: should be a whole number, or 0.5"),
        ([{"name": "Axe", "weapon": "(shield)"}], "attacks > “Axe” > weapon"),
        ([{"damage": "1d"}], "name: is missing"),
        (["Axe"], "should be an object"),
        (3, "should be a list"),
    ],
)
def test_a_fault_is_named(attacks, cause):
    with pytest.raises(InputError, match=cause):
        Duel().add("Imp", attacks=attacks)
