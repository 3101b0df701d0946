"""The wound panel: wounds under a figure, armor in groups, first aid and healing."""

import json

import pytest
from table_play import injury, load_the_dice


def add(gm, name, **sheet):
    gm.hit(f"/add {json.dumps({'name': name, **sheet})}")


def test_the_worst_wound_comes_first_and_its_number_is_labelled(gm):
    gm.add("Orc")
    assert gm.wounds.listed == []
    # Against RT 4, 1 point has a wound potential of −2, and 6 points one of 2.
    gm.hit("1 cr face")
    gm.hit("6 cr")
    assert gm.wounds.listed == [("Torso", "Major · severity −2"), ("Face", "Scratch · severity −6")]
    assert gm.wounds.chips[0] == "Major"
    assert "RT 4" in gm.wounds.scores
    gm.press("Ctrl+Z")
    assert gm.wounds.listed == [("Face", "Scratch · severity −6")]


def test_pain_that_waits_for_its_roll_says_so(gm):
    gm.add("Orc")
    gm.hit("3 cr")
    assert gm.wounds.figures("Torso")["Pain"] == "Moderate?"
    assert gm.wounds.remarks("Torso").endswith("if its roll succeeds.")
    gm.answer(16)
    assert (gm.wounds.figures("Torso")["Pain"], gm.wounds.remarks("Torso")) == ("Moderate", None)


def test_a_lost_part_is_named_and_hit_points_know_no_pain(gm):
    gm.add("Orc")
    gm.hit("/rules injury=hit_points")
    gm.hit("20 cr la")
    assert gm.wounds.listed == [("Left arm", "Destroyed · −6 HP")]
    assert gm.wounds.remarks("Left arm") == "This part is destroyed."
    assert "Pain" not in gm.wounds.figures("Left arm")


def test_like_armor_shares_a_row(example):
    example.pick("Sir Aldric")
    assert {("Arms, legs", "2 / 5"), ("Hands, feet", "2 / 2")} < set(example.wounds.armor)


@pytest.mark.parametrize(
    ("cover", "rows"),
    [
        ("left leg", [("Skull", "2"), ("Left leg", "4"), ("Everywhere else", "0")]),
        ("legs", [("Skull", "2"), ("Legs", "4"), ("Everywhere else", "0")]),
    ],
)
def test_a_pair_is_one_word_only_while_both_are_alike(gm, cover, rows):
    gm.hit("/rules edge_protection=off")
    gm.add("Orc")
    gm.hit(f"/cover orc 4 {cover}")
    assert gm.wounds.armor == rows


def test_a_click_on_a_wound_sets_it(gm):
    gm.add("Orc")
    gm.hit("3 cr la")
    gm.wounds.click("Left arm")
    gm.choose(gm.wounds.popup.form["size"], "Scratch")
    gm.press("Return")
    assert gm.wounds.listed == [("Left arm", "Scratch · severity −6")]


def test_a_click_on_the_figure_sets_a_wound_and_a_refusal_goes_with_its_cause(gm):
    gm.add("Orc")
    gm.wounds.click_figure("right_leg")
    popup = gm.wounds.popup
    gm.click(popup.form["bleeding"])
    gm.wounds.push("OK")
    assert "Only a wound can bleed" in popup.problem.text()
    gm.choose(popup.form["size"], "Minor")
    assert popup.problem.text() == ""
    gm.wounds.click_outside()
    assert (gm.wounds.popup, gm.wounds.listed[0][0]) == (None, "Right leg")
    assert gm["Orc"].wound("right_leg").bleeding


def test_the_figure_is_large_and_gives_way_to_the_wounds(example):
    panel = example.window.page.wounds
    example.pick("Wren")
    usual, size = panel.figure.height(), panel.size()
    assert usual >= 280
    for place in ("right leg", "left arm", "face", "left foot", "groin", "right hand"):
        example.hit(f"wren 4 cut {place}")
    for _ in range(4):
        example.settle()
    assert (panel.size(), len(panel.list.boxes)) == (size, 6)
    assert panel.figure.height() < usual or not panel.figure.isVisible()
    for box in panel.list.boxes:
        assert box.visibleRegion().boundingRect() == box.rect()


def test_fp_is_changed_where_it_is_shown(gm):
    gm.add("Orc")
    gm.wounds.push("FP 10/10")
    gm.wounds.push("−3")
    gm.wounds.push("FP 7/10")
    gm.type("+2\n")
    assert "FP 9/10" in gm.wounds.scores


@pytest.mark.parametrize(
    ("side", "line", "skill"),
    [
        ("party", "", 16),
        ("ally", "", 16),
        ("party", "/set rod drunk", 14),
        ("foe", "", None),
        ("party", "/set rod unconscious", None),
        ("party", "/set rod stunned", None),
    ],
)
def test_first_aid_offers_the_friends_who_can_act_at_their_skill_as_it_stands(
    gm, side, line, skill
):
    aid = {"name": "First Aid/TL3 (Human)", "level": 16, "attribute": "iq"}
    gm.hit("/rules injury=hit_points")
    add(gm, "Rod", side=side, skills=[aid, {"name": "Stealth", "level": 18}])
    add(gm, "Ann", side="party")
    gm.pick("Ann")
    assert gm.wounds.first_aid() == ["Nothing that first aid can help"]
    gm.hit("ann 2 cut")
    if line:
        gm.hit(line)
    gm.pick("Ann")
    if skill:
        entries = gm.wounds.first_aid(f"Bandage by Rod, First Aid {skill}")
    else:
        entries = gm.wounds.first_aid("Bandage…")
        gm.type("9\n")
    assert not any("Stabilize" in one for one in entries)
    assert [(one.kind, one.target) for one in gm.fight.state.rolls] == [("bandage", skill or 9)]


@pytest.mark.parametrize(("typed", "healed"), [("3", 3), ("2d+1", 5)])
@pytest.mark.parametrize("in_the_line", [False, True])
def test_heal_takes_a_number_or_dice(gm, monkeypatch, typed, healed, in_the_line):
    """The loaded dice come to 5."""
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    gm.hit("/rules injury=hit_points")
    add(gm, "Orc", hp=19)
    gm.hit("orc 8 cr")
    if in_the_line:
        gm.type(f"/heal orc {typed}")
        assert "5 HP" not in gm.line.preview
        gm.type("\n")
    else:
        gm.wounds.push("Heal")
        gm.type(f"{typed}\n")
    assert injury(gm, "Orc") == 8 - healed
    gm.quit()
    gm.launch()
    assert injury(gm, "Orc") == 8 - healed
    gm.press("Ctrl+Z")
    assert injury(gm, "Orc") == 8


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Give the HP"), ("0", "1 HP or more"), ("lots", "“lots”"), ("2d cr", "not part of")],
)
def test_heal_names_a_fault_and_stays_open(gm, typed, cause):
    gm.add("Orc")
    gm.hit("3 cr")
    gm.wounds.push("Heal")
    gm.type(f"{typed}\n")
    assert cause in gm.wounds.popup.problem.text()
    gm.press("Escape")
    gm.type("x")
    assert (gm.wounds.popup, gm.line.text) == (None, "x")


def test_a_machine_is_repaired_by_an_amount_or_in_full(gm):
    gm.hit("/rules injury=hit_points")
    add(gm, "Robot", hp=19, traits=["machine"])
    gm.hit("robot 8 cr")
    assert {"First aid", "Reattach"}.isdisjoint(gm.wounds.buttons)
    gm.wounds.push("Repair")
    gm.wounds.push("2")
    assert injury(gm, "Robot") == 6
    gm.wounds.push("Repair")
    gm.press("Return")
    assert injury(gm, "Robot") == 0


def test_reattach_is_there_only_while_a_part_is_off(gm):
    add(gm, "Troll", hp=20, traits=["independent_body_parts"])
    assert "Reattach" not in gm.wounds.buttons
    gm.hit("troll 60 cut la")
    gm.wounds.push("Reattach")
    assert (gm.names, "Reattach" in gm.wounds.buttons) == (["Troll"], False)


def test_in_a_narrow_column_a_wounds_place_is_whole(gm):
    gm.add("Orc")
    gm.hit("4 cut right hand")
    panel = gm.window.page.wounds
    panel.setFixedWidth(230)
    for _ in range(4):
        gm.settle()
    (box,) = panel.list.boxes
    assert box.place.shown_text() == "Right hand"
    assert box.grade.width() >= box.grade.sizeHint().width()


def test_the_head_of_the_column_needs_no_more_width_than_the_panel(gm):
    page = gm.window.page
    gm.settle()
    assert page.top_bar.heads[2].minimumSizeHint().width() <= page.wounds.minimumWidth()
