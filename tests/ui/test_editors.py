from support import trait_ids

from tracker.model.traits import Trait


def test_opening_and_accepting_a_sheet_changes_nothing(example):
    before = example.fight
    for name in example.names:
        example.pick(name)
        example.press("Ctrl+E", "Return")
    assert example.fight is before


def test_armor_is_built_on_the_figure_mid_fight(example):
    gm = example
    gm.pick("Goblin 1")
    gm.press("Ctrl+E", "Alt+2", "Alt+A")
    editor = gm.dialog.armor.editor
    gm.type("Mail")
    gm.fill(editor.form["dr"], "4")
    gm.fill(editor.by_type["cr"]["dr"], "2")
    gm.click(editor.form["flexible"])
    gm.click_location(editor.coverage.figure, "left_arm")
    assert [editor.by_type[kind]["ep"].placeholderText() for kind in ("cut", "imp")] == ["5", "3"]
    live = {row["Location"]: row["DR / EP"] for row in gm.table(gm.dialog.protection)}
    assert (live["Torso"], live["Left arm"], live["Right arm"]) == ("3 / 6", "0 / 0", "2 / 5")
    gm.press("Return")
    assert [gm.row(name)["DR / EP"] for name in ("Goblin 1", "Goblin 3")] == ["3 / 6", "1 / 1"]


def test_an_invalid_value_is_marked_in_place(example):
    example.press("Ctrl+E")
    hp = example.dialog.form["hp"]
    example.fill(hp, "lots\n")
    assert example.dialog.problem.text() == "HP: should be a whole number, not “lots”"
    assert hp.property("invalid")
    example.fill(hp, "1000")
    assert example.dialog.form["rt"].placeholderText() == "16"


def test_the_sheet_shows_costs_and_swaps_forms_that_exclude_each_other(example):
    example.press("Ctrl+E", "Alt+3")
    dialog = example.dialog
    example.add_traits("swarm")
    assert dialog.costs.text().startswith("Diffuse (+80%): 180")
    example.add_traits("unl")
    assert (dialog.problem.text(), trait_ids(dialog.sheet())) == ("", {Trait.UNLIVING})


def test_house_rules_show_examples_warn_of_conversion_and_start_new_encounters(example):
    example.press("F9")
    dialog = example.dialog
    assert "Roll 1d" in dialog.examples["guns"].text()
    example.choose(dialog.preset, "By the book")
    assert "Roll 5d" in dialog.examples["guns"].text()
    assert "Sir Aldric, Minor (severity −3) → HP 10/14" in dialog.warning.text()
    example.click(dialog.remember)
    example.press("Return")
    assert example.row("Hobgoblin")["HP"] == "3/20"  # 13 for the torso, 4 for the arm
    example.press("Ctrl+Z")
    assert example.row("Hobgoblin")["RT"] == "6"
    example.press("Ctrl+N")
    assert example.rules_in_force.startswith("Hit points · No EP")
