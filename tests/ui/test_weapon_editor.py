import pytest
from support import sheet

from tracker.fight.roster import Add


def edit(gm, **fields):
    gm.program.controller.submit(Add(sheet=sheet(**fields)))
    gm.press("Ctrl+E", "Alt+4")
    return gm.weapons


def test_a_melee_attack_is_typed_in_order(gm):
    edit(gm)
    gm.press("Alt+A")
    gm.type("Foil\t\t\tthr imp\tRapier\t14\t9\t\t1, 2*\t10f\n")
    typed = {"name": "Foil", "damage": "thr imp", "skill": 14, "skill_name": "Rapier"}
    figures = {"reach": "1,2*", "parry": "10F", "least_st": 9}
    assert gm["Orc"].sheet == sheet(attacks=[typed | figures])


def test_a_guns_figures_are_shown_back_as_they_were_typed(gm):
    weapons = edit(gm)
    gm.press("Alt+A")
    gm.type("Combat rifle")
    printed = {"accuracy": "4+1", "shots": "30+1(3)", "rof": "3x9", "least_st": "11†"}
    weapons.fill(**printed)
    gm.press("Return", "Ctrl+E", "Alt+4")
    (gun,) = gm["Orc"].sheet.attacks
    assert (gun.gun, gun.accuracy, gun.scope, gun.shots, gun.hands) == (True, 4, 1, 31, 2)
    assert weapons.shown(*printed) == list(printed.values())


def test_the_dagger_follows_the_hands_and_a_t_the_kind(gm):
    weapons = edit(gm, attacks=[{"name": "Pike", "least_st": 12, "ranged": True}])
    gm.choose(weapons.field("hands"), "Two, then")
    assert weapons.shown("least_st") == ["12‡"]
    weapons.fill(least_st="10", shots="T(1)\n")
    (pike,) = gm["Orc"].sheet.attacks
    assert (pike.least_st, pike.hands, pike.unreadies, pike.thrown) == (10, 1, False, True)


def test_a_weapon_gains_and_loses_modes_and_keeps_its_id_through_a_new_name(gm):
    modes = [{"name": "Spear", "damage": "1d cr"}, {"name": "Spear (Butt)"}, {"name": "Knife"}]
    weapons = edit(gm, attacks=modes)
    gm.click(weapons.editor.modes[1].remove)
    gm.push("Another mode")
    gm.type("Thrust")
    weapons.fill(1, least_st="9†")
    gm.fill(weapons.editor.name, "Gungnir\n")
    own = gm["Orc"].sheet
    assert [(one.id, one.name) for one in own.weapons] == [("spear", "Gungnir"), ("knife", "Knife")]
    assert [one.name for one in own.attacks] == ["Gungnir", "Gungnir (Thrust)", "Knife"]
    added = own.attacks[1]
    assert (added.hands, added.least_st, added.features) == (2, 9, {"thrust"})


def test_only_a_new_attack_follows_its_name(gm):
    gm.fill(edit(gm, attacks=[{"name": "Sword"}]).editor.name, "Sting")
    gm.press("Alt+A")
    gm.type("Kick\n")
    attacks = [(one.name, one.natural, one.uses) for one in gm["Orc"].sheet.attacks]
    assert attacks == [("Sting", False, None), ("Kick", True, "leg")]


def test_only_the_figures_of_its_kind_are_offered_and_kept(gm):
    weapons = edit(gm, attacks=[{"name": "Stick", "parry": "9"}])
    parry, yards = weapons.field("parry"), weapons.field("range")
    assert (parry.isVisible(), yards.isVisible()) == (True, False)
    gm.choose(weapons.field("kind"), "Gun")
    assert (parry.isVisible(), yards.isVisible()) == (False, True)
    gm.fill(yards, "50/100")
    gun = {"name": "Stick", "gun": True, "ranged": True, "range": "50/100"}
    assert gm.dialog.sheet() == sheet(attacks=[gun])
    gm.choose(weapons.field("kind"), "Melee")
    assert gm.dialog.sheet() == sheet(attacks=[{"name": "Stick", "parry": "9"}])


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("parry", "Parry: should be written as 0U, -1 or 10F"),
        ("range", "Range: should be written as 100/300 or 300, in yards, or x6/x10 for times ST"),
        ("rof", "RoF: should be written as 3 or 3x9"),
    ],
)
def test_a_bad_figure_is_named_and_stays_where_it_was_typed(gm, field, message):
    weapons = edit(gm, attacks=[{"name": "Bow", "ranged": True, "parry": "7"}, {"name": "Kick"}])
    weapons.fill(**{field: "lots\n"})
    gm.dialog.attacks.list.setFocus()
    gm.press("Down", "Alt+A", "Alt+N")
    assert (gm.dialog.problem.text(), weapons.note()) == (f"Bow, {message}", message)
    assert (weapons.shown(field), weapons.field(field).property("invalid")) == (["lots"], True)
    weapons.fill(**{field: "8\n"})
    assert [getattr(one, field) for one in gm["Orc"].sheet.attacks] == ["8", None]


def test_a_bundled_weapon_is_taken_twice_and_its_parry_follows_its_level(gm):
    weapons = edit(gm, dx=12, db=2, skills=[{"name": "Flail", "level": 14}])
    weapons.take("mace")
    weapons.take("mace")
    assert (weapons.picker, weapons.shown("skill", "parry")) == (None, ["10", "0U"])
    weapons.fill(skill="15")
    assert weapons.note() == "Parry comes to 12U."
    gm.press("Return")
    maces = [(one.weapon, one.skill, one.parry) for one in gm["Orc"].sheet.attacks]
    assert maces == [("mace", 10, "10U"), ("mace_2", 15, "12U")]


def test_the_list_closes_alone_and_takes_nothing_that_is_not_there(gm):
    weapons = edit(gm)
    gm.press("Alt+L")
    gm.type("zzz\n")
    assert weapons.picker.browser.nothing.isVisible()
    gm.press("Escape")
    assert (weapons.picker, gm.dialog.sheet()) == (None, sheet())


def test_a_saved_weapon_takes_the_skill_of_its_next_wielder(gm):
    foil = {"name": "Foil", "damage": "thr imp", "skill": 16, "skill_name": "Rapier"}
    weapons = edit(gm, db=1, attacks=[foil | {"parry": "13F"}])
    gm.push("Save to the library…")
    assert weapons.shown("defaults", "parry") == ["Rapier, DX-5", "+1F"]
    gm.press("Return", "Escape")
    gm.program.controller.submit(Add(sheet=sheet("Ann", skills=[{"name": "Rapier", "level": 12}])))
    gm.pick("Ann")
    gm.press("Ctrl+E", "Alt+4")
    weapons.take("foil")
    gm.press("Return")
    assert [(one.skill, one.parry) for one in gm["Ann"].sheet.attacks] == [(12, "10F")]


def test_a_weapon_is_made_in_the_library(gm):
    gm.press("Ctrl+Shift+L", "Alt+4", "Alt+N")
    gm.type("Cleaver")
    gm.weapons.fill(damage="sw cut", defaults="Knife-1, DX - 5", parry="10")
    assert gm.dialog.problem.text() == "Cleaver, Parry: should be written as 0, -1 or 0U"
    gm.weapons.fill(parry="-1u\n")
    (mode,) = gm.program.controller.library.own[0].weapon.modes
    assert [(one.name, one.modifier) for one in mode.defaults] == [("Knife", -1), ("DX", -5)]
    assert (mode.attack.name, mode.parry) == ("Cleaver", "-1U")
