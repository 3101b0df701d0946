"""The smaller commands, each by its key if it has one."""

import json

from tracker.model.combatant import Posture
from tracker.model.conditions import Condition
from tracker.storage import library


def test_waiting_passes_the_turn_and_the_turn_can_be_given_back(gm):
    gm.add("Orc", number=2)
    gm.press("F5", "F6")
    assert gm["Orc 1"].is_(Condition.WAITING)
    assert gm.fight.state.turn == gm["Orc 2"].id
    gm.pick("Orc 1")
    gm.press("F7")
    assert (gm.fight.state.turn, gm.fight.state.round) == (gm["Orc 1"].id, 1)


def test_a_removed_combatant_comes_back_with_undo(gm):
    gm.add("Orc", number=2)
    gm.pick("Orc 2")
    gm.press("Ctrl+Del")
    assert gm.names == ["Orc 1"]
    gm.press("Ctrl+Z")
    assert gm.names == ["Orc 1", "Orc 2"]


def test_removing_a_hit_takes_its_wound_away(gm):
    gm.add("Orc")
    gm.hit("3 cr")
    assert gm["Orc"].wound("torso").is_open
    gm.press("Shift+F8")
    assert not gm["Orc"].wound("torso").is_open


def test_someone_knocked_down_stands_up(gm):
    gm.add("Orc")
    gm.hit("/rules injury=hit_points")
    gm.hit("6 cr")
    gm.answer(11)
    assert gm["Orc"].posture is Posture.PRONE
    gm.press("Ctrl+U")
    assert gm["Orc"].posture is Posture.STANDING


def test_stabilizing_the_mortally_wounded_owes_a_surgery_roll(gm):
    gm.add("Orc")
    gm.hit("/rules injury=hit_points")
    gm.hit("20 cr")
    gm.answer(11, 11)
    assert gm["Orc"].dying
    gm.do("stabilize")
    gm.type("14\n")
    assert [(roll.kind, roll.target) for roll in gm.fight.state.rolls] == [("stabilize", 14)]


def test_the_picked_library_entry_is_exported(gm, tmp_path):
    path = tmp_path / f"orc{library.SUFFIX}"
    gm.choose_file(path)
    gm.press("Ctrl+Shift+L")
    gm.type("orc")
    gm.press("Alt+X")
    assert [entry["creature"]["name"] for entry in json.loads(path.read_text())["entries"]] == [
        "Orc raider"
    ]
