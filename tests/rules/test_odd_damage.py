"""Damage at the ends of its range, which must resolve or be refused in the GM's terms."""

import pytest
from duel import RIFLE, Duel
from hypothesis import given
from hypothesis import strategies as st
from support import BOOK, HP, calc, pick, switches, vest

from tracker.errors import InputError

ARMORS = [
    {"dr": 8},
    {"dr": 2, "wear": "ablative"},
    {"dr": 8, "wear": "semi_ablative", "variable": "1d-7"},
    vest(8) | {"wear": "ablative"},
]


@pytest.mark.parametrize("armor", ARMORS)
@pytest.mark.parametrize("damage", ["1d-7 cor", "3d-30 pi"])
def test_a_mean_below_nothing_wears_nothing(damage, armor):
    duel = Duel(orc={"armor": [armor]}, rules="guns=armor_dice")
    duel.play(f"orc {damage} gun")
    assert not any(who.wear for who in duel.state.combatants)


@given(
    switches,
    st.sampled_from(["1d-7", "3d-20", "4d-15", "(1d-7)x3", "1d-9x1.5", "d2-3", "0"]),
    st.sampled_from(["cr dkb", "cut", "pi", "burn", "cor", "fat", "cr ex inc"]),
    st.sampled_from(["", "[1d-9 cor]", "+ 1d-7 cor", "linked 2d-13 cor"]),
    st.lists(st.sampled_from(ARMORS), max_size=2),
    st.booleans(),
)
def test_no_figure_is_ever_negative(rules, amount, kind, carried, armor, gun):
    whole = calc(f"{amount} {kind} {carried}", rules, {"armor": armor}, gun=gun)
    for part in (whole, *(one["result"] for one in whole["carried"] if one["result"])):
        figures = pick(part, "basic", "dr", "blunt", "through", "trauma", "knockback", "fp")
        assert min(figures) >= 0
        assert all("DR −" in step for step in part["steps"] if " wears" in step)


def test_an_attack_can_owe_more_dice_than_can_be_typed():
    cannon = RIFLE | {"damage": "6dx200 pi"}
    duel = Duel(cannon, orc={"armor": [{"dr": 7}]}, rules="guns=armor_dice")
    duel.play("/a orc rifle @2; /roll ann attack pass; /roll orc defense fail")
    assert duel.dice() == ["1198d"]
    assert duel.play("/roll ann damage 4000").injuries() == {"torso": 4000}


def test_a_product_can_be_carried():
    (part,) = calc("1 cr linked 1000000x1000000 burn", BOOK)["carried"]
    assert part["result"]["injury"] == 10**12


@pytest.mark.parametrize(
    ("damage", "cause"),
    [("~1000d burn", "more than 1,000,000 dice"), ("~1dx1000000000 burn", "can pass")],
)
def test_damage_multiplied_past_the_limits_is_refused(damage, cause):
    with pytest.raises(InputError, match=cause):
        calc(damage, HP, points=999, close_load=4)


def test_what_follows_a_severing_by_carried_damage_strikes_the_torso():
    duel = Duel(orc={"hp": 12, "traits": ["independent_body_parts"]})
    duel.play("orc left arm 1 cr linked 9 cut linked 2 burn")
    assert duel.injuries()["torso"] == 2
