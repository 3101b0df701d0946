"""The wound panel: wounds first, then armor in groups, beside a figure."""

import pytest


def boxes(gm):
    return [(box.place.text(), box.grade.accessibleName()) for box in gm.window.wounds.list.boxes]


def armor(gm):
    return [tuple(row.values()) for row in gm.table(gm.window.wounds.table)]


def test_the_worst_wound_comes_first_and_its_number_is_labelled(gm):
    gm.add("Orc")
    assert (gm.window.wounds.list.heading.text(), boxes(gm)) == ("No wounds", [])
    # Against RT 4, 1 point has a wound potential of −2, and 6 points one of 2.
    gm.hit("1 cr face")
    gm.hit("6 cr")
    assert boxes(gm) == [("Torso", "Major · severity −2"), ("Face", "Scratch · severity −6")]
    assert gm.window.wounds.state.chips[0].label == "Major"
    assert "Robustness (RT) 4" in gm.window.wounds.statistics.text()
    gm.press("Ctrl+Z")
    assert boxes(gm) == [("Face", "Scratch · severity −6")]


def test_pain_that_waits_for_its_roll_says_so(gm):
    gm.add("Orc")
    gm.hit("3 cr")
    (box,) = gm.window.wounds.list.boxes
    assert box.figures["Pain"].text() == "Moderate?"
    assert box.remarks.text().endswith("if its roll succeeds.")
    gm.answer(16)
    assert (box.figures["Pain"].text(), box.remarks.isVisible()) == ("Moderate", False)


def test_a_lost_part_is_named_and_hit_points_know_no_pain(gm):
    gm.add("Orc")
    gm.press("Ctrl+F9")
    gm.hit("20 cr la")
    (box,) = gm.window.wounds.list.boxes
    assert boxes(gm) == [("Left arm", "Destroyed · −6 HP")]
    assert box.remarks.text() == "This part is destroyed."
    assert not box.figures["Pain"].isVisible()


def test_like_armor_shares_a_row(example):
    example.pick("Sir Aldric")
    assert {("Arms, legs", "2 / 5"), ("Hands, feet", "2 / 2")} < set(armor(example))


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
    assert armor(gm) == rows


def test_a_click_on_a_wound_sets_it(gm):
    gm.add("Orc")
    gm.hit("3 cr la")
    gm.click(gm.window.wounds.list.boxes[0])
    gm.choose(gm.dialog.form["size"], "Scratch")
    gm.press("Return")
    assert boxes(gm) == [("Left arm", "Scratch · severity −6")]


def test_the_figure_grows_with_the_panel_and_never_vanishes(example):
    figure, widths = example.window.wounds.figure, []
    for size in ((1024, 700), (1366, 768), (2400, 1300)):
        example.window.resize(*size)
        example.settle()
        assert figure.isVisible()
        widths.append(figure.width())
    assert 50 <= widths[0] < widths[1] < widths[2]


def test_many_wounds_and_states_leave_the_panel_its_size(example):
    panel = example.window.wounds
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
    panel = gm.window.wounds
    panel.setFixedHeight(height)
    gm.settle()
    assert (panel.statistics.isVisible(), panel.effects.isVisible()) == (has_room, has_room)
    assert [chip.label for chip in panel.state.chips] == ["Blessed"]


def test_with_large_text_the_figure_shrinks_before_a_wounds_place_is_cut_short(gm):
    gm.program.controller.store.settings.update(lambda old: old.but(zoom_percent=130))
    gm.quit()
    gm.launch()
    gm.window.resize(1366, 768)
    gm.press("Ctrl+Shift+X")
    gm.pick("Hobgoblin")
    for _ in range(4):
        gm.settle()
    panel = gm.window.wounds
    assert [box.place.shown_text() for box in panel.list.boxes] == ["Torso", "Left arm"]
    narrow = panel.figure.width()
    gm.pick("Wren")
    for _ in range(4):
        gm.settle()
    assert panel.figure.width() > narrow > 0
