"""The knight, the goblins and the hobgoblin of the Conditional Injury article."""

import pytest


def strike(gm, target, damage, location="torso"):
    gm.pick(target)
    gm.press("F2")
    dialog = gm.dialog
    gm.click_location(dialog.location.figure, location)
    gm.type(damage)
    shown = dialog.outcome.banner.accessibleName()
    gm.press("Return")
    return shown


@pytest.fixture
def fought(gm):
    gm.press("F9")
    gm.choose(gm.dialog.form["edge_protection"], "Off")
    gm.press("Return")
    gm.add("Knight", hp=14, ht=13, dr=5, side="Party")
    gm.add("Goblin", number=3)
    gm.add("Hobgoblin", hp=20)
    assert [gm.row(name)["RT"] for name in ("Knight", "Goblin 1", "Hobgoblin")] == ["5", "4", "6"]
    gm.press("Space")

    assert strike(gm, "Goblin 1", "8 cut") == "Crippled (severity 0)"
    assert gm.owed == [
        "Goblin 1: stay conscious vs 10",
        "Goblin 1: knockdown vs 10",
        "Goblin 1: resist Agony vs 10",
    ]
    gm.answer(10, 10, 10)
    assert gm.wound("Torso") | {"Shock": "−4", "Pain": "Terrible"} == gm.wound("Torso")
    gm.press("Space", "Space")

    assert strike(gm, "Knight", "3 imp") == "No wound"
    assert strike(gm, "Knight", "1(inf) imp") == "Minor Wound (severity −5)"
    gm.answer(13)
    strike(gm, "Knight", "1(inf) imp")
    assert gm.owed[0] == "Knight: accumulation vs 18"
    gm.answer(17, 13)
    assert [gm.wound("Torso")[key] for key in ("Severity", "Shock", "Pain")] == [
        "Minor −4",
        "−2",
        "Mild",
    ]
    assert strike(gm, "Knight", "7 imp", "left_arm") == "Minor Wound (severity −5)"
    gm.answer(9)
    gm.press("Space", "Space")

    assert strike(gm, "Knight", "15 cr") == "Reeling (severity −1)"
    gm.answer(11, 11, 8)
    assert [gm.row("Knight")[key] for key in ("Dodge", "Move")] == ["4", "3"]
    assert "−4" in " ".join(gm.roster.chips("Knight"))
    strike(gm, "Knight", "15 cr")
    assert gm.owed[0] == "Knight: accumulation vs 14"
    gm.answer(14, 11, 11, 8)
    gm.press("Space")

    assert strike(gm, "Hobgoblin", "6 imp", "vitals") == "Reeling (severity −1)"
    gm.answer(5, 9)
    assert (
        strike(gm, "Hobgoblin", "10 cut", "right_arm")
        == "Reeling (severity −1), right arm crippled"
    )
    gm.answer(9, 9)
    assert strike(gm, "Hobgoblin", "10 cut", "neck") == "Crippled (severity 0)"
    gm.question.push("Fail")
    assert gm.row("Hobgoblin")["State"].startswith("Crippled (severity 0), Unconscious")
    assert gm.owed == []
    return gm


def test_the_fight_is_saved_and_reopened_whole(fought, tmp_path):
    gm = fought
    strike(gm, "Goblin 2", "5 cut")
    fight, shown, owed = gm.fight, gm.roster.rows, gm.owed
    gm.choose_file(tmp_path / "knight.encounter")
    gm.press("Ctrl+S", "Ctrl+N")
    assert gm.names == []
    gm.press("Ctrl+O")
    assert (gm.fight, gm.roster.rows, gm.owed) == (fight, shown, owed)


def test_the_aftermath_three_days_rest_and_the_next_fight(fought):
    gm = fought
    gm.press("Ctrl+Shift+E")
    gm.pick("Knight")
    assert [gm.wound(place)["Bleeds"] for place in ("Torso", "Left arm")] == ["vs 12", "vs 16"]
    gm.hit("/time 1 min")
    assert gm.owed == ["Knight: bleeding, torso vs 12", "Knight: bleeding, left arm vs 16"]
    gm.answer(13, 10)
    assert "FP 12/13, Blood loss 1" in gm.row("Knight")["State"]

    gm.do("bandage")
    gm.type("11\n")
    assert gm.owed == ["Knight: bandage, torso vs 12", "Knight: bandage, left arm vs 16"]
    gm.answer(12, 16)
    gm.do("treat")
    gm.type("11\n")
    gm.answer(16)
    assert gm.wound("Left arm")["Severity"] == "Scratch −6"

    gm.do("triage")
    knight = next(row for row in gm.table(gm.dialog.table) if row["Who"] == "Knight")
    assert (knight["Also"], knight["Healed in"]) == ("Blood loss 1", "9 days 23 hours")
    gm.press("Escape")
    gm.hit("/time 3 days")
    gm.hit("/camp")
    gm.hit("/prepare Den")
    gm.hit("/start Den")
    assert gm.names == ["Knight"]
    assert gm.row("Knight")["State"] == "Major (severity −2)"
    gm.add("Wolf")
    gm.press("Space")
    assert (gm.round, gm.row("Knight")["Move"]) == ("Round 1", "5")
