"""The rules for other bodies, and for the aftermath, from the window."""

import pytest
from PySide6.QtWidgets import QWidget


def test_a_car_is_repaired_and_is_offered_no_aid(gm):
    gm.hit('/add {"name": "Car", "body": "vehicle", "hp": 50}')
    gm.hit("19 burn engine")
    assert "Engine knocked out" in gm.row("Car")["State"]
    assert [gm.actions[one].isEnabled() for one in ("bandage", "repair")] == [False, True]
    gm.reach("repair", "Return")
    assert gm["Car"].wounds == {}


def test_a_form_is_turned_off_by_its_chip_and_survives_saving(gm):
    gm.hit('/add {"name": "Vlad", "traits": ["diffuse", "misty"]}')
    gm.wounds.remove("Misty")
    gm.quit()
    gm.launch()
    assert gm.row("Vlad")["State"] == "Misty off"
    gm.press("Ctrl+Z")
    assert gm["Vlad"].sheet.has("diffuse")


def test_first_aid_on_two_picked_rows_asks_for_each_ones_dice(gm):
    gm.hit("/rules injury=hit_points tech_level=8")
    gm.hit('/add {"name": "Hero", "side": "party", "number": 2, "hp_lost": 8}')
    gm.reach("Shift+Down", "treat", "Return")
    gm.answer(10, 10)
    assert gm.owed == [f"Hero {n}: HP from First Aid roll 1d" for n in (1, 2)]
    gm.answer(6, 2)
    assert [gm.row(name)["HP"] for name in gm.names] == ["8/10", "4/10"]


def test_triage_puts_the_party_first_and_promises_no_new_arm(gm):
    gm.hit('/add {"name": "Car", "body": "vehicle", "wounds": {"hull": 3}}')
    gm.hit('/add {"name": "Hero", "side": "party", "wounds": {"left_arm": 0}}')
    gm.do("triage")
    hero, car = gm.table(gm.dialog.table)
    assert (hero["Who"], hero["Healed in"]) == ("Hero", "never")
    assert hero["Also"] == "The wound closes in 14 days"
    assert (car["Who"], car["Healed in"]) == ("Car", "by repair")


def test_a_fatal_wound_set_by_hand_kills(gm):
    gm.add("Orc")
    gm.do("wound")
    gm.choose(gm.wounds.popup.form["size"], "Instantly Fatal")
    gm.press("Return")
    assert gm.row("Orc")["State"] == "Dead"


def test_in_the_quick_add_hp_follows_st(gm):
    gm.press("F4")
    gm.fill(gm.dialog.form["st"], "17\n")
    assert gm["Foe"].sheet.hp == 17


_OF_FLESH = {"Pain", "Bleeding", "Kneeling", "Change FP", "Dying"}


@pytest.mark.parametrize(
    ("fields", "offered"),
    [
        ('"hp": 10', _OF_FLESH),
        ('"traits": ["no_blood"]', _OF_FLESH - {"Bleeding"}),
        ('"traits": ["machine"]', {"Kneeling"}),
        ('"body": "vehicle"', set()),
    ],
)
def test_only_what_applies_to_a_body_is_offered(gm, fields, offered):
    gm.hit(f'/add {{"name": "It", {fields}}}')
    gm.do("wound")
    inside = gm.wounds.popup.findChildren(QWidget)
    shown = {one.accessibleName() for one in inside if one.isVisible()}
    gm.press("Escape", "Ctrl+K")
    shown |= set(gm.wounds.offered)
    gm.press("Escape")
    if gm.actions["fp"].isEnabled():
        shown.add("Change FP")
    assert shown & _OF_FLESH == offered
