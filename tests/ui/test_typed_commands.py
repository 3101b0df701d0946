from dataclasses import replace

import pytest

from tracker.entry.commands import COMMANDS
from tracker.fight.timeline import Timeline
from tracker.storage import encounter_file


def test_spending_fp_previews_whom_it_changes(gm):
    gm.add("Orc", number=3)
    gm.press("Shift+Down")
    gm.type("/fp -3")
    assert gm.line.preview == "Orc 1 is now: FP 7/10. Orc 2 is now: FP 7/10."
    gm.press("Return")
    assert [gm[name].fp for name in gm.names] == [7, 7, 10]
    assert not gm.line.commands
    gm.press("Ctrl+Z")
    assert [gm[name].fp for name in gm.names] == [10, 10, 10]


def test_a_slash_lists_every_command_and_narrows(example):
    gm = example
    gm.type("/")
    menus = [command.label for command in gm.commands]
    assert gm.line.commands == [command.usage for command in COMMANDS.values()] + menus
    gm.type("worst")
    assert gm.line.commands[0] == "Who is worst off"
    gm.press("Return")
    assert gm.dialog.windowTitle() == "Triage"


def test_a_slash_alone_runs_nothing(example):
    before = example.fight
    example.type("/\n")
    assert example.fight is before


def test_a_menu_command_says_whom_it_changes(gm):
    gm.add("Orc", number=2)
    gm.type("/remove")
    assert gm.line.preview == "Remove: Orc 1"
    gm.press("Return")
    assert gm.names == ["Orc 2"]


def test_tab_completes_a_command_and_then_a_name(gm):
    gm.add("Orc", number=2)
    gm.type("/uns\t")
    assert gm.line.text == "/unset "
    gm.press("Escape")
    gm.type("/set or kneel\n")
    assert gm.line.preview.startswith("Which one?")
    gm.press("Down", "Tab", "Return")
    assert [gm[name].posture for name in gm.names] == ["standing", "kneeling"]


def test_a_refused_command_stays_in_the_line(gm):
    gm.add("Orc")
    gm.type("/heal 3\n")
    assert gm.line.text == "/heal 3"
    assert "cannot be healed" in gm.line.preview


def test_a_preview_gives_away_no_roll(gm):
    gm.add("Orc")
    gm.hit("5 cr")
    gm.type("/roll foes")
    assert gm.line.preview == "Answers the rolls owed by Orc"


def test_undo_past_an_edit_by_hand_says_so_once(gm, tmp_path):
    gm.add("Orc")
    path = tmp_path / "edited.encounter"
    path.write_bytes(encounter_file.encode(replace(gm.fight, state=gm.fight.state.but(clock=9))))
    gm.open(path)
    gm.press("Ctrl+Z")
    assert ("work from here on" in gm.notice, gm.names) == (True, ["Orc"])
    assert not gm.can("Undo")


def test_a_menu_commands_own_label_finds_it(example):
    for command in example.commands:
        example.line.put(f"/{command.label.rstrip('…')}")
        chosen = example.line.chosen_command
        assert chosen is command or chosen.name == command.label.rstrip("…").lower()


def test_a_new_checkpoint_found_by_a_typed_correction_stays_in_sight(gm, tmp_path):
    gm.add("Orc")
    gm.hit("2 cr")
    path = tmp_path / "edited.encounter"
    path.write_bytes(encounter_file.encode(replace(gm.fight, state=gm.fight.state.but(clock=9))))
    gm.open(path)
    gm.type("/correct 1 orc 3 cr\n")
    assert "work from here on" in gm.warning
    assert not gm.can("Undo")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/correct 1 o2 3 cr", "Corrects the hit on Orc 1, to “o2 3 cr” on Orc 2"),
        ("/correct 1 remove", "Removes the hit on Orc 1"),
        ("/reroll o1 knockdown 16", "Puts 16 in place of “Orc 1 passes “knockdown”, 9 vs 10"),
        ("/reroll o2 bleeding 9", "Orc 2’s last roll (bleeding) while time passed"),
        ("/undo", "Undo "),
        ("/remove the hit", "Remove the hit or attack: "),
    ],
)
def test_no_key_looks_into_the_past(gm, tmp_path, monkeypatch, line, words):
    gm.add("Orc", number=2)
    for played in ("o1 6 cr", "9", "/roll all pass", "/time 10 s"):
        gm.hit(played)
    path = tmp_path / "played.encounter"
    path.write_bytes(encounter_file.encode(gm.fight))
    gm.open(path)
    for name in ("before", "rolls_answered", "undo"):
        monkeypatch.setattr(Timeline, name, lambda *_: pytest.fail("A key replayed the fight"))
    gm.type(line)
    assert words in gm.line.preview


def test_a_question_that_only_the_past_brings_up_is_asked_at_enter(gm):
    gm.add("Orc", number=2)
    gm.hit("o2 1 cr")
    gm.pick("Orc 1")
    gm.type("/remove\n/correct 1 or 2c\n")
    assert gm.line.preview.startswith("Which one?")
    gm.press("Down", "Tab", "Return")
    assert [str(one.blows[0].hit.damage) for one in gm.fight.strikes()] == ["2 cut"]
