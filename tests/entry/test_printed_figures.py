import pytest
from support import sheet

from tracker.entry.printed_figures import IN_THE_LIBRARY, ON_A_SHEET
from tracker.errors import InputError
from tracker.importers.attacks import is_usable
from tracker.importers.listed_weapons import wielded
from tracker.model.attack import Attack
from tracker.model.effect import Effect
from tracker.model.weapon import ListedMode
from tracker.rules.attack_roll import aim_bonus
from tracker.storage.library import bundled_entries

MODE = ListedMode(attack=Attack(name="Dart", thrown=True))


@pytest.mark.parametrize(
    ("name", "text", "fields"),
    [
        ("accuracy", "4+1", {"accuracy": 4, "scope": 1}),
        ("accuracy", "0", {"accuracy": 0, "scope": 0}),
        ("shots", "30+1(3)", {"shots": 31, "reload_seconds": 3, "reloads_by_round": False}),
        ("shots", "6(3i)", {"shots": 6, "reload_seconds": 3, "reloads_by_round": True}),
        ("shots", "T(1)", {"shots": None}),
        ("range", "x10/x15", {"range": "x10/x15"}),
        ("rof", "3x9", {"rate_of_fire": 3, "pellets": 9}),
        ("parry", "10F", {"parry_score": 10, "parry_modifier": None}),
        ("parry", "0U", {"parry_modifier": "0U"}),
        ("reach", "1,2*", {"reach": "1,2*"}),
        ("bulk", "-4", {"bulk": -4}),
        ("recoil", "0.5", {"recoil": 0.5}),
    ],
)
def test_a_figure_is_read_and_shown_back(name, text, fields):
    mode = ON_A_SHEET[name].typed(MODE, text)
    assert {field: getattr(mode.attack, field) for field in fields} == fields
    assert ON_A_SHEET[name].shown(mode) == text


@pytest.mark.parametrize(
    ("name", "text"),
    [("accuracy", "4+"), ("shots", "30(3"), ("shots", "0"), ("least_st", "11x"), ("bulk", "-4/5")],
)
def test_a_slip_is_refused_and_not_half_read(name, text):
    with pytest.raises(InputError, match="should be written as"):
        ON_A_SHEET[name].typed(MODE, text)


def test_every_bundled_weapon_can_be_used_by_anyone_and_typed_again():
    weapons = [entry.weapon for entry in bundled_entries() if entry.weapon]
    assert len(weapons) >= 36
    for weapon in weapons:
        assert all(one.skill and is_usable(one, 10) for one in wielded(weapon, sheet()).modes)
        for mode in weapon.modes:
            assert all(one.typed(mode, one.shown(mode)) == mode for one in IN_THE_LIBRARY.values())


@pytest.mark.parametrize(("seconds", "bonus"), [(1, 6), (2, 8), (3, 9)])
def test_a_scope_adds_one_for_each_second_of_aim(seconds, bonus):
    rifle = Attack(name="Rifle", accuracy=5, scope=2)
    assert aim_bonus(rifle, Effect(name="Aiming", level=seconds)) == bonus
