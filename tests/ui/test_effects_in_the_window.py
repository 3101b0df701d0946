"""Effects, surprise, reserves, spells, cover and wear, from the window."""

import json

import pytest
from PySide6.QtWidgets import QPushButton
from table_play import effect_named

from tracker.cli.main import main
from tracker.model.combatant import Posture
from tracker.model.conditions import Condition
from tracker.model.effect import Effect, effect_of
from tracker.ui.dialogs.effect import EffectDialog


def add(gm, name, **fields):
    gm.hit(f"/add {json.dumps({'name': name, **fields})}")


def named_button(gm, name):
    buttons = gm.dialog.findChildren(QPushButton)
    return next(one for one in buttons if one.accessibleName() == name and one.isVisible())


def listed(gm):
    return [tuple(row.values())[:3] for row in gm.wounds.effects]


def under(gm, name):
    return [who.name for who in gm.fight.state.combatants if effect_named(who, name)]


@pytest.fixture
def orcs(gm):
    add(gm, "Orc", number=2, dodge=8, hp=30)
    gm.pick("Orc 1")
    return gm


def test_effects_cover_and_posture_go_to_several_rows_in_one_step(orcs):
    gm, before = orcs, orcs.fight.state
    gm.press("Shift+Down", "Ctrl+K")
    dialog = gm.dialog
    assert dialog.minimumSizeHint().width() <= 1280
    assert dialog.height() <= 680
    gm.choose(dialog.form["posture"], "Crouching")
    gm.choose(dialog.effects.known, "Grappled")
    gm.click(dialog.effects.another)
    gm.fill(dialog.effects.typed, "Shielded defenses+2")
    gm.fill(dialog.effects.lasts, "30")
    gm.fill(dialog.cover.dr, "4")
    gm.click(dialog.cover.places["skull"])
    gm.click(dialog.ok)
    for name in ("Orc 1", "Orc 2"):
        assert gm.row(name)["Dodge"] == "9"
        assert gm.row(name)["DR / EP"] == "4 / 0"
        assert effect_named(gm[name], "Shielded").seconds == 30
        assert gm[name].posture is Posture.CROUCHING
        assert "skull" not in gm[name].cover.locations
    gm.press("Ctrl+Z")
    assert gm.fight.state == before


def test_conditions_shows_what_is_so_and_changes_nothing_by_itself(orcs):
    gm = orcs
    for line in ("/set orc 1 kneeling", "/cover orc 1 4 legs", "/effect orc 1 Slow dx-1 9s"):
        gm.hit(line)
    before = gm.fight.state
    gm.pick("Orc 1")
    gm.press("Ctrl+K")
    assert gm.dialog.form["posture"].currentText() == "Kneeling"
    assert gm.dialog.cover.dr.text() == "4"
    assert [gm.dialog.cover.places[one].value() for one in ("left_leg", "torso")] == [True, False]
    gm.press("Return", "Shift+Down", "Ctrl+K")
    assert gm.dialog.form["posture"].currentText() == "As they are"
    assert not named_button(gm, "Edit Slow").isEnabled()
    gm.press("Return")
    assert (gm.dialog, gm.fight.state) == (None, before)


@pytest.mark.parametrize(
    ("traits", "damage", "is_offered"),
    [([], "3 cr", True), ([], "0 cr", False), (["high_pain_threshold"], "3 cr", False)],
)
def test_only_shock_that_is_felt_can_be_ended(gm, traits, damage, is_offered):
    gm.hit("/rules injury=hit_points")
    add(gm, "Ann", traits=traits)
    gm.hit(damage)
    gm.press("Ctrl+K")
    assert ("end_shock" in gm.dialog.form.values()) == is_offered


def test_conditions_edits_and_removes_effects(orcs):
    gm = orcs
    gm.hit("/effect orc 1 Slow dodge-1 9s")
    gm.hit("/set orc 1 grappled")
    gm.press("Ctrl+K")
    gm.click(named_button(gm, "Remove Grappled"))
    gm.click(named_button(gm, "Edit Slow"))
    gm.fill(gm.dialog.form["name"], "Slower")
    gm.fill(gm.dialog.modifiers["dodge"], "-3")
    gm.press("Return")
    gm.click(gm.dialog.ok)
    assert gm["Orc 1"].effects == (Effect(name="Slower", modifiers={"dodge": -3}, seconds=9),)


@pytest.mark.parametrize(
    ("form", "field", "text", "cause"),
    [
        ("form", "dx", "1000", "at most 999"),
        ("form", "dx", "x", "whole number"),
        ("form", "lasts", "0", "1 second or more"),
        ("form", "name", "", "Name"),
        ("cycle", "damage", "1d", "type is missing"),
        ("cycle", "times", "3", "Cycles need damage"),
    ],
)
def test_the_editor_names_a_fault_and_stays_open(orcs, form, field, text, cause):
    orcs.hit("/effect orc 1 Slow")
    orcs.wounds.edit_effect("Slow")
    editor = orcs.dialog
    orcs.fill(getattr(editor, form)[field], text)
    orcs.press("Return")
    assert orcs.dialog is editor
    assert cause in editor.problem.text()


def test_an_effect_of_ones_own_is_kept_typed_exported_and_imported(orcs, tmp_path, capsys):
    gm = orcs
    gm.press("Ctrl+K", "Alt+N")
    editor = gm.dialog
    gm.type("Venom")
    for field, text in {
        "damage": "2 tox",
        "resist": "-2",
        "seconds_apart": "10",
        "times": "3",
    }.items():
        gm.fill(editor.cycle[field], text)
    gm.choose(editor.form["counted_by"], "Orc 2")
    gm.click(editor.keep)
    gm.click(editor.ok)
    gm.click(gm.dialog.ok)
    assert effect_named(gm["Orc 1"], "Venom").counted_by == gm["Orc 2"].id
    gm.quit()
    gm.launch()
    gm.hit("/effect orc 2 venom")
    assert [roll.target for roll in gm.fight.state.rolls] == [8, 8]
    library, path = gm.program.controller.library, tmp_path / "venom.library"
    (kept,) = library.effects()
    assert (kept.counted_by, kept.cycle.times) == (None, 3)
    gm.choose_file(path)
    gm.press("Ctrl+Shift+L", "Alt+5", "Alt+X", "Alt+D", "Escape")
    assert library.effects() == ()
    gm.drop(path)
    gm.click(gm.dialog.ok)
    assert library.effects() == (kept,)
    assert main(["import", "--json", str(path)]) == 0
    assert json.loads(capsys.readouterr().out)["effect"]["cycle"]["resist"] == -2


def test_the_wound_panel_edits_and_removes_by_a_click(orcs):
    gm = orcs
    gm.hit("/effect orc 1 Shielded defenses+2 48s")
    assert listed(gm) == [("Shielded", "Defenses +2", "48 seconds")]
    gm.wounds.edit_effect("Shielded")
    gm.fill(gm.dialog.lasts, "5")
    gm.press("Return")
    assert listed(gm) == [("Shielded", "Defenses +2", "5 seconds")]
    gm.wounds.remove_effect("Shielded")
    assert gm.row("Orc 1")["Dodge"] == "8"
    assert not gm.wounds.shows_effects


def test_editing_a_poison_does_not_bring_its_cycle_round(orcs):
    orcs.hit("/effect orc 1 Venom 2 tox 3 cycles every 10 s")
    wounds = orcs["Orc 1"].wounds
    orcs.wounds.edit_effect("Venom")
    orcs.fill(orcs.dialog.cycle["times"], "5")
    orcs.press("Return")
    assert (orcs["Orc 1"].wounds, listed(orcs)[0][2]) == (wounds, "5 cycles")


def test_worn_armor_shows_both_figures_and_is_repaired(gm):
    gm.hit("/rules injury=hit_points edge_protection=off")
    add(gm, "Ann", armor=[{"name": "Foam", "dr": 10, "wear": "ablative"}])
    assert not gm.can("Repair")
    gm.hit("4 cr")
    assert gm.wound("Torso")["DR"] == "6"
    assert listed(gm) == [("Foam", "ablative, worn down", "DR 6 of 10")]
    assert "DR 6 of 10" in gm.roster.tip("Ann", "DR")
    gm.press("F12")
    assert "DR 6 of 10" in gm.wounds.stats
    gm.press("F12", "Ctrl+0", "Return")
    assert (gm.wound("Torso")["DR"], listed(gm)) == ("10", [])


@pytest.mark.parametrize(("body", "hidden"), [("vehicle", True), ("humanoid", False)])
def test_a_vehicle_has_no_shock_pain_or_bleeding(gm, body, hidden):
    add(gm, "It", body=body)
    gm.hit("it 3 cr")
    ((place, _),) = gm.wounds.listed
    assert list(gm.wounds.figures(place)) == ([] if hidden else ["Shock", "Pain", "Bleeds"])


def test_a_creature_of_the_library_is_added_in_reserve(gm):
    gm.press("F4")
    gm.type("Bandit")
    gm.press("Down")
    assert gm.dialog.known.picked
    gm.click(gm.dialog.form["in_reserve"])
    gm.click(gm.dialog.ok)
    assert under(gm, "In reserve") == ["Bandit"]


@pytest.mark.parametrize("condition", ["grappled", "off_balance", "loses_turn"])
def test_the_editor_keeps_when_an_effect_ends(gm, condition):
    effect = effect_of(Condition(condition))
    assert EffectDialog(gm.window, effect, print).effect() == effect


def test_a_side_is_surprised_but_not_its_reserves(orcs):
    gm = orcs
    add(gm, "Ann", side="party")
    add(gm, "Dog", side="ally")
    gm.press("F4")
    gm.type("Troll")
    gm.click(gm.dialog.form["in_reserve"])
    gm.click(gm.dialog.ok)
    assert gm.roster.is_faint("Troll")
    gm.do("surprise_foes")
    assert under(gm, "Surprised") == ["Orc 1", "Orc 2"]
    gm.press("Ctrl+Z", "Shift+F6")
    assert sorted(under(gm, "Surprised")) == ["Ann", "Dog"]
    gm.press("Ctrl+Z")
    gm.pick("Orc 2")
    gm.press("Shift+F7", "Ctrl+Shift+H")
    assert under(gm, "Surprised") == ["Orc 2"]
    assert sorted(under(gm, "In reserve")) == ["Orc 2", "Troll"]
    gm.press("Ctrl+G")
    assert under(gm, "In reserve") == []


def test_cover_is_set_and_taken_away(orcs):
    orcs.press("Alt+K")
    orcs.type("5\n")
    assert listed(orcs) == [("Cover", "every location", "DR 5")]
    orcs.press("Alt+K")
    orcs.type("0\n")
    assert orcs["Orc 1"].cover is None


def test_a_spell_is_rolled_paid_for_and_leaves_its_effect(orcs):
    gm = orcs
    assert not gm.can("Cast a spell")
    shield = {"name": "Shield", "level": 14, "cost": "2", "duration": "1 min"}
    add(gm, "Wiz", spells=[{"name": "Heal", "level": 12, "cost": "1 to 4"}, shield])
    gm.press("Ctrl+J")
    dialog = gm.dialog
    assert "1 to 4" in dialog.roll.text()
    gm.press("Return")
    assert "1 to 4" in dialog.problem.text()
    gm.choose(dialog.spell, "Shield")
    gm.fill(dialog.form["modifier"], "-1")
    assert dialog.roll.text().startswith("Rolls against 13")
    gm.click(dialog.edit)
    gm.fill(gm.dialog.modifiers["defenses"], "2")
    gm.press("Return")
    assert "Tick those" in dialog.problem.text()
    gm.click(dialog.subjects[gm["Orc 2"].id])
    gm.click(dialog.ok)
    gm.answer(13)
    assert (gm["Wiz"].fp, gm.row("Orc 2")["Dodge"], gm.row("Orc 1")["Dodge"]) == (8, "10", "8")
    assert effect_named(gm["Orc 2"], "Shield").seconds == 60


def test_armor_is_made_ablative_or_a_force_field_and_reordered(gm):
    add(gm, "Ann", armor=[{"name": "Mail", "dr": 4}, {"name": "Screen", "dr": 9}])
    gm.press("Ctrl+E")
    tab = gm.dialog.armor
    gm.press("Alt+2")
    gm.choose(tab.editor.form["wear"], "Semi")
    gm.click(tab.up)
    gm.click(tab.down)
    gm.click(tab.down)
    tab.list.selectRow(0)
    gm.click(tab.editor.form["force_field"])
    gm.click(gm.dialog.ok)
    pieces = [(one.name, one.wear, one.force_field) for one in gm["Ann"].sheet.armor]
    assert pieces == [("Screen", None, True), ("Mail", "semi_ablative", False)]
    assert listed(gm) == [("Screen", "force field", "DR 9")]


def test_the_example_of_catching_fire_follows_its_switch(gm):
    gm.press("F9")
    assert "burning" not in gm.dialog.examples["catching_fire"].text()
    gm.choose(gm.dialog.form["catching_fire"], "On")
    assert "burning" in gm.dialog.examples["catching_fire"].text()


@pytest.mark.parametrize("damage", ["2d", "8d cr ex [2d]", "1d imp + 1d tox resist HT-2"])
def test_the_add_dialog_and_the_attacks_tab_take_these_texts(gm, damage):
    gm.press("F4")
    gm.fill(gm.dialog.attack["damage"], damage)
    gm.press("Return", "Ctrl+E")
    assert str(gm["Foe"].sheet.attacks[0].damage) == damage
    assert gm.dialog.attacks.unusable.text() == ""
