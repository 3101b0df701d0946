"""The wound panel: wounds first, then armor in groups, beside a figure."""

import pytest


def test_the_worst_wound_comes_first_and_its_number_is_labelled(gm):
    gm.add("Orc")
    assert (gm.wounds.heading, gm.wounds.listed) == ("No wounds", [])
    # Against RT 4, 1 point has a wound potential of −2, and 6 points one of 2.
    gm.hit("1 cr face")
    gm.hit("6 cr")
    assert gm.wounds.listed == [("Torso", "Major · severity −2"), ("Face", "Scratch · severity −6")]
    assert gm.wounds.chips[0] == "Major"
    assert "Robustness (RT) 4" in gm.wounds.scores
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
    gm.choose(gm.dialog.form["size"], "Scratch")
    gm.press("Return")
    assert gm.wounds.listed == [("Left arm", "Scratch · severity −6")]


def test_the_figure_grows_with_the_panel_and_never_vanishes(example):
    figure, widths = example.window.page.wounds.figure, []
    for size in ((1024, 700), (1366, 768), (2400, 1300)):
        example.window.resize(*size)
        example.settle()
        assert figure.isVisible()
        widths.append(figure.width())
    assert 50 <= widths[0] < widths[1] < widths[2]


def test_many_wounds_and_states_leave_the_panel_its_size(example):
    panel = example.window.page.wounds
    example.window.resize(1280, 720)
    example.pick("Sir Aldric")
    before = panel.size()
    for place in ("right leg", "left arm", "face", "left foot", "groin"):
        example.hit(f"19 cut {place}")
    example.settle()
    assert (panel.size(), len(panel.list.boxes)) == (before, 6)
    assert panel.page.widget().width() == panel.page.viewport().width()


@pytest.mark.parametrize(("height", "has_room"), [(310, True), (309, False)])
def test_a_low_panel_keeps_its_room_for_the_wounds(gm, height, has_room):
    gm.add("Orc")
    gm.hit("/effect orc Blessed dx+1")
    panel = gm.window.page.wounds
    panel.setFixedHeight(height)
    gm.settle()
    assert (panel.statistics.isVisible(), panel.effects.isVisible()) == (has_room, has_room)
    assert [chip.label for chip in panel.state.chips] == ["Blessed"]


def test_with_large_text_the_figure_shrinks_before_a_wounds_place_is_cut_short(gm):
    gm.program.controller.store.settings.update(lambda old: old.but(zoom_percent=130))
    gm.quit()
    gm.launch()
    gm.window.resize(1366, 768)
    gm.do("example")
    gm.pick("Hobgoblin")
    for _ in range(4):
        gm.settle()
    panel = gm.window.page.wounds
    assert [box.place.shown_text() for box in panel.list.boxes] == ["Torso", "Left arm"]
    narrow = panel.figure.width()
    gm.pick("Wren")
    for _ in range(4):
        gm.settle()
    assert panel.figure.width() > narrow > 0
