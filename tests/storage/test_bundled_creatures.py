import pytest

from tracker.entry.example import example_fight
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules.modifiers import DEFENSES
from tracker.rules.status import defense
from tracker.storage.library import Library


@pytest.fixture
def sheets(home):
    bundled = [entry.creature for entry in Library(home).entries("creature")]
    return [*bundled, *(who.sheet for who in example_fight().state.combatants)]


def test_everyone_is_ready_to_attack(sheets):
    for sheet in sheets:
        levels = {one.name: one.level for one in sheet.skills}
        assert levels, sheet.name
        assert sheet.per, sheet.name
        for attack in sheet.attacks:
            assert attack.skill == levels[attack.skill_name], sheet.name
            assert attack.range if attack.is_ranged else attack.reach, sheet.name


def test_a_parry_goes_with_its_weapon(sheets):
    assert [one.name for one in sheets if one.parry and any(a.parry for a in one.attacks)] == []
    knight = next(one for one in sheets if one.name == "Veteran knight")
    who = Combatant(id="", name=knight.name, sheet=knight)
    assert [defense(who, Switches(), which).value for which in DEFENSES] == [8, 12, 11]
