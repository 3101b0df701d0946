"""What a GM meets on a first evening: grenades, retyped totals, and text that must fit."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit
from table_play import AXE, RIFLE, injury, load_the_dice, seat

from tracker.describe.story import gist

BOMB = {"name": "Bomb", "damage": "4d cr ex", "skill": 12, "range": "35", "fp_cost": 2}
FANGS = {"name": "Fangs", "damage": "1d+1 imp + 2d tox", "skill": 12}
FIREBALL = {"name": "Fireball", "damage": "1d/point burn ex", "skill": 12, "range": "25/50"}
SPELLS = [{"name": "Fireball", "level": 14}, {"name": "Light", "level": 14, "cost": "0"}]
OFFER = "Say who is near"


@pytest.fixture
def table(gm, monkeypatch):
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    arms = [AXE, BOMB, RIFLE, FANGS, FIREBALL]
    ann = {"name": "Ann", "side": "party", "attacks": arms, "spells": SPELLS}
    seat(gm, ann, {"name": "Orc"}, {"name": "Wolf", "dodge": 12})
    return gm


def yards_to(gm, name):
    return gm.hits[name].yards


class TestAnAttackThatExplodes:
    @pytest.mark.parametrize(("weapon", "total"), [("bomb", 18), ("fireball 3", 18)])
    def test_a_hit_goes_on_to_the_others_at_no_more_cost(self, table, weapon, total):
        table.type(f"/a orc {weapon} @2\n10\n")
        assert table.notice is None
        table.type(f"{total}\n")
        ann = table["Ann"]
        table.push(OFFER)
        assert "Orc" not in table.hits.targets
        table.fill(yards_to(table, "Wolf"), "2\n")
        # At 2 yards it is divided by 6.
        assert (injury(table, "Orc"), injury(table, "Wolf"), table["Ann"]) == (18, 3, ann)

    @pytest.mark.parametrize("typed", ["orc bomb @2\n15", "wolf bomb @2\n10", "orc bomb @2\nx"])
    def test_missed_dodged_or_waived_it_still_explodes(self, table, typed):
        table.type(f"/a {typed}\n")
        assert OFFER in table.remedies
        table.press("Ctrl+B")
        dialog = table.dialog
        assert (dialog.damage.text(), dialog.total.text()) == ("4d cr ex", "")
        assert (dialog.by.attack.value().name, len(dialog.rows)) == ("Bomb", 3)
        table.fill(yards_to(table, "Orc"), "1\n")
        table.press("Ctrl+B")
        assert table.dialog.damage.text() == ""

    def test_other_attacks_offer_nothing(self, table):
        table.type("/a orc axe\n15\n")
        assert table.notice is None


@pytest.mark.parametrize("slip", ["1", "4 5", "99"])
def test_a_refused_total_is_replaced_by_the_next(table, slip):
    table.type(f"/a orc axe\n{slip}\n7\n")
    assert "Ann rolls to hit, 7 vs 14: a hit." in [line.text for line in table.fight.log]


def test_a_burst_is_summed_up_in_one_chip(table):
    table.type("/a orc rifle x3 @2 behind\n7\n2\n12\n3\n")
    lines = [line for line in table.fight.log if line.exchange]
    assert " · 3 hits · " in gist(lines).detail
    assert gist(lines).chips[0].label == "−17 HP"


def test_the_card_shows_a_feint_against_its_target(table):
    card = table.card
    card.point_at("Orc")
    card.do("Other", "Feint: Axe")
    # Ann makes 14 by 6, and the orc makes DX 10 by 0.
    table.answer(8)
    table.press("F5", "F5", "F5")
    assert card.remark == "Feint: −6 to defend"
    card.point_at("Wolf")
    assert "Feint" not in card.remark


def test_the_arrows_move_between_the_rows_of_a_blast(table):
    table.press("Ctrl+B")
    table.click(table.dialog.explodes)
    table.push("Everyone")
    fields = [line.yards for line in table.dialog.rows]
    fields[0].setFocus()
    for key, yards in zip(["Up", "Down", "Down", "Down", "Up"], "23456", strict=True):
        table.press(key)
        table.type(yards)
    assert [field.text() for field in fields] == ["2", "6", "5"]


def test_commands_win_over_all_but_the_usual_editing_keys(gm, monkeypatch):
    gm.type("orc")
    kept = ""
    with monkeypatch.context() as patch:
        # Stands for a platform on which a field wants every key.
        patch.setattr(QLineEdit, "event", lambda _, event: event.accept() or True)
        for letter in "ACDEKUVXYZ":
            control = Qt.KeyboardModifier.ControlModifier
            event = QKeyEvent(QEvent.Type.ShortcutOverride, Qt.Key(ord(letter)), control)
            gm.line.field.event(event)
            kept += letter if event.isAccepted() else ""
    assert kept == "ACVXYZ"


def test_a_total_typed_in_the_line_is_not_taken_for_damage_while_its_roll_waits(table):
    table.type("/a orc axe\n")
    table.press("Escape")
    table.hit("8 cr")
    assert injury(table, "Orc") == 8
    table.hit("9")
    assert injury(table, "Orc") == 8
    assert any("9 vs 14" in line.text for line in table.fight.log)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Axe", (False, False, False)),
        ("Elbow", (False, False, False)),
        ("Rifle butt", (False, False, False)),
        ("Short bow", (True, False, False)),
        ("Crossbow", (True, False, False)),
        ("Throwing knife", (True, True, False)),
        ("Grenade", (True, True, False)),
        ("Hunting rifle", (True, False, True)),
    ],
)
def test_a_quick_foes_attack_takes_its_kind_from_its_name(gm, name, kind):
    gm.press("F4")
    gm.fill(gm.dialog.attack["name"], f"{name}\t1d cr\t12\n")
    (attack,) = gm["Foe"].sheet.attacks
    assert (attack.is_ranged, attack.thrown, attack.gun) == kind


def test_a_kind_that_was_chosen_stays_whatever_the_name(gm):
    gm.press("F4")
    gm.choose(gm.dialog.attack["kind"], "Ranged")
    gm.fill(gm.dialog.attack["name"], "Nail gun\t1d pi\t12\n")
    (attack,) = gm["Foe"].sheet.attacks
    assert (attack.is_ranged, attack.gun) == (True, False)


def test_tab_goes_from_a_blasts_total_to_the_first_distance(table):
    table.press("Ctrl+B")
    table.type("6d cr ex\t20\t3\n")
    assert "6d cr ex for 20, 2 at 3 yd: " in table.fight.log[-1].text


@pytest.mark.parametrize(("yards", "said"), [(0, "18 cr ex: "), (1, "18 cr ex, 6 at 1 yd: ")])
def test_the_log_says_what_distance_left_of_a_blast(table, yards, said):
    table.press("Ctrl+B")
    table.type(f"18 cr ex\t{yards}\n")
    assert any(said in line.text for line in table.fight.log)


def test_a_total_on_a_bursts_line_without_damage_is_not_dropped(table):
    table.pick("Orc")
    table.press("Ctrl+B")
    table.push("Another hit")
    table.fill(table.dialog.rows[0].damage, "5")
    line = table.dialog.rows[1]
    table.fill(line.total, "9\n")
    assert table.dialog.problem.text().startswith("A total needs its damage")
    table.fill(line.total, "")
    assert not table.dialog.problem.text()
    table.fill(line.damage, "9\n")
    assert len(table.fight.strikes()[0].blows) == 2


@pytest.mark.parametrize(
    ("sides", "warns"),
    [
        (("party", "ally", "foe"), True),
        (("party", "foe", "foe"), False),
        (("foe", "foe", "ally"), True),
        (("foe", "foe", "foe"), False),
    ],
)
def test_the_card_says_when_the_target_is_a_friend(gm, sides, warns):
    names = ("Ann", "Bob", "Cat")
    seat(gm, *({"name": a, "side": b, "attacks": [AXE]} for a, b in zip(names, sides, strict=True)))
    gm.pick("Bob")
    assert (gm.card.remark == "The target is on the same side.") is warns
