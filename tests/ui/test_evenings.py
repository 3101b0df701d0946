"""Whole fights."""

from tracker.model.traits import Trait


def give_traits(gm, name, *traits):
    gm.pick(name)
    gm.press("Ctrl+E", "Alt+3")
    gm.add_traits(*traits)
    gm.press("Return")


def put_on(gm, name, dr, *ticks):
    gm.pick(name)
    gm.press("Ctrl+E", "Alt+2", "Alt+A")
    form = gm.dialog.armor.editor.form
    gm.fill(form["dr"], str(dr))
    for tick in ticks:
        form[tick].setFocus()
        gm.press("Space")
    gm.press("Return")


def test_four_heroes_against_orcs_a_troll_and_skeletons(gm):
    for hero in ("Aldric", "Wren", "Tam", "Mira"):
        gm.add(hero, hp=12, ht=14, dr=3, side="Party")
    gm.add("Orc", hp=12, dr=2, number=12)
    gm.add("Troll", hp=20)
    give_traits(gm, "Troll", Trait.INDEPENDENT_BODY_PARTS)
    gm.press("F4")
    gm.type("Skeleton\t\t\t\t6")
    gm.press("Alt+F", "Alt+3")
    gm.add_traits(Trait.UNLIVING, Trait.NO_BLOOD)
    gm.press("Return", "Space")

    gm.inputs = 0
    gm.hit("o3 9c la")
    assert gm.inputs == 9
    assert gm.wound("Left arm")["Severity"] == "−1 crippled"
    gm.answer(9, 9)
    gm.inputs = 0
    gm.press("Down")
    gm.hit("12")
    assert gm.inputs == 4
    assert gm.row("Orc 4")["State"].startswith("Crippled (severity +1)")
    gm.answer(15)

    gm.press("Space")
    gm.hit("s2 9 pi")
    assert gm.row("Skeleton 2")["State"].startswith("Minor (severity −3)")
    gm.press("Ctrl+R", "Space")
    gm.hit("troll 12c ra")
    assert gm.row("Troll")["State"] == "Right arm severed"
    assert gm.row("Troll’s right arm")["RT"] == "4"

    # "Sorry, that was orc 5."
    gm.log.click("→ Orc 4")
    gm.log.click("hits Orc 4")
    gm.press("Alt+T", "Down", "Return")
    assert "Orc 4’s roll (stay conscious)" in gm.notice
    assert (gm.row("Orc 4")["State"], gm.owed[0]) == ("", "Orc 5: stay conscious vs 10")
    assert "Troll’s right arm" in gm.names
    gm.press("Escape")
    gm.answer(15)

    acted = []
    while gm.fight.state.round < 3:
        gm.press("Space")
        acted.append(gm.fight.state.find(gm.fight.state.turn).name)
    assert ("Orc 5" in acted, acted.count("Troll’s right arm")) == (False, 2)
    gm.hit("wren 6 cr")
    gm.hit("o1 6 cr")
    gm.press("Ctrl+R")
    assert gm.owed == ["Wren: knockdown vs 14", "Wren: resist severe pain vs 14"]
    gm.pick("Troll’s right arm")
    gm.wounds.push("Reattach")
    assert gm.row("Troll")["State"] == ""


def test_a_gunfight_with_vests_plates_a_burst_and_a_grenade(gm):
    gm.hit("/rules injury=hit_points")
    gm.add("Agent", hp=12, ht=12, side="Party")
    gm.add("Guard", hp=12, number=3)
    put_on(gm, "Guard 1", 12, "flexible", "ballistic")
    put_on(gm, "Guard 2", 14, "insert")
    gm.press("Space")

    gm.type("g1 5d pi gun")
    assert "roll 5d-3" in gm.line.preview
    gm.hit(" =7")
    assert gm.row("Guard 1")["HP"] == "5/12"

    gm.type("g2 5d\t")
    assert gm.dialog.damage.instruction.text() == "5d against 4d (DR 14) of hard armor: roll 1d"
    assert gm.table(gm.dialog.location.table)[4] == {
        "Location": "Torso",
        "To hit": "0",
        "Armor": "4d",
    }
    gm.type("4\n")
    assert gm.row("Guard 2")["HP"] == "8/12"

    gm.type("g3 8 t 7 la 10 rl pi")
    assert len(gm.line.outcomes) == 3
    gm.type("\t")
    assert [line.location.value() for line in gm.dialog.rows] == ["torso", "left_arm", "right_leg"]
    gm.press("Return")
    assert gm.row("Guard 3")["HP"] == "−10/12"
    assert gm.undo_label == "Undo 3 hits on Guard 3"
    gm.press("Ctrl+Z")
    assert gm.row("Guard 3")["HP"] == "12/12"

    gm.pick("Guard 3")
    gm.press("Ctrl+B")
    gm.type("8d cr ex")
    gm.push("Everyone")
    gm.fill(gm.dialog.total, "30\t0\t5\n")
    assert [gm.row(name)["HP"] for name in gm.names] == ["10/12", "5/12", "8/12", "−18/12"]
    gm.press("F8")
    gm.fill(gm.dialog.rows[0].yards, "1")
    gm.press("Return")
    assert gm.row("Guard 3")["HP"] == "2/12"
