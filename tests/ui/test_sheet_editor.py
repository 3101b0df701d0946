import pytest
from support import sheet

from tracker.fight.roster import Add
from tracker.model.traits import Trait


def edit(gm, tab=1, **fields):
    gm.program.controller.submit(Add(sheet=sheet(**fields)))
    gm.press("Ctrl+E", f"Alt+{tab}")
    return gm.dialog


@pytest.mark.parametrize(("typed", "hp"), [("", 14), ("10", 10)])
def test_hp_follows_st_on_a_full_sheet_unless_it_was_typed(gm, typed, hp):
    gm.press("F4")
    gm.type(f"Orc\t{typed}")
    gm.press("Alt+F")
    gm.fill(gm.dialog.form["st"], "14\n")
    assert gm["Orc"].sheet.hp == hp


@pytest.mark.parametrize(("typed", "st", "hp"), [("", 14, 14), ("", 0, 1), ("9", 14, 9)])
def test_hp_follows_st_on_a_new_library_sheet(gm, typed, st, hp):
    gm.press("Ctrl+Shift+L", "Alt+N")
    gm.fill(gm.dialog.form["hp"], typed)
    gm.fill(gm.dialog.form["st"], f"{st}\n")
    assert gm.program.controller.library.own[0].creature.hp == hp


def test_hp_stays_on_an_existing_sheet(gm):
    gm.fill(edit(gm).form["st"], "14\n")
    assert gm["Orc"].sheet.hp == 10


def test_typed_traits_are_recognized_or_explained(gm):
    dialog = edit(gm)
    gm.fill(dialog.basics.reminders, "high pain threshold [10], Low Pain Threshold, Greed")
    assert dialog.basics.recognized.text().endswith(": high pain threshold [10]")
    assert "Low Pain Threshold is only a reminder" in dialog.basics.unapplied.text()
    gm.click(dialog.ok)
    assert gm["Orc"].sheet == sheet(
        traits=["high_pain_threshold"], other_traits=["Low Pain Threshold, Greed"]
    )


def test_regeneration_can_be_barred_only_while_there_is_any(gm):
    dialog = edit(gm, 3)
    assert not dialog.traits.barred.isVisible()
    gm.choose(dialog.form["regeneration"], "Fast")
    gm.click(dialog.traits.barred_types["burn"])
    assert dialog.sheet().regeneration_barred == {"burn"}
    gm.choose(dialog.form["regeneration"], "None")
    gm.click(dialog.ok)
    assert gm["Orc"].sheet == sheet()


def test_switchable_is_offered_for_the_sheets_own_tolerances(gm):
    dialog = edit(gm, 3)
    assert not dialog.traits.switches.isVisible()
    gm.click(dialog.traits.ticks["unliving"])
    assert not dialog.traits.switchable["no_blood"].isVisible()
    gm.click(dialog.traits.switchable["unliving"])
    assert dialog.sheet().forms == ["unliving"]
    gm.click(dialog.traits.ticks["unliving"])
    gm.click(dialog.ok)
    assert gm["Orc"].sheet == sheet()


def test_a_form_is_off_neither_in_the_library_nor_once_it_cannot_be_switched(gm):
    dialog = edit(gm, 3, traits=["diffuse"], switchable=["diffuse"], forms_off=["diffuse"])
    gm.click(dialog.keep)
    assert gm.program.controller.library.own[0].creature.has(Trait.DIFFUSE)
    gm.click(dialog.traits.switchable["diffuse"])
    gm.click(dialog.ok)
    assert gm["Orc"].sheet.has(Trait.DIFFUSE)


def test_an_attack_is_mounted_on_a_location_of_the_chosen_body(gm):
    dialog = edit(gm, attacks=[{"name": "Laser", "damage": "3d burn"}])
    gm.choose(dialog.body, "Spaceship")
    gm.choose(dialog.basics.attacks.forms[0]["uses"], "Uses Turret")
    gm.click(dialog.ok)
    assert gm["Orc"].sheet.attacks[0].uses == "turret"


def test_a_vehicle_body_includes_vehicle_and_machine(gm):
    dialog = edit(gm, 3)
    gm.press("Alt+E")
    gm.click(gm.dialog.form["is_vehicle"])
    gm.click(gm.dialog.ok)
    shown = [dialog.traits.ticks[name].text() for name in ("vehicle", "machine")]
    assert shown == ["Vehicle (included)", "Machine (included)"]
