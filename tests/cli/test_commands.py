import json
import os
import subprocess
import sys

import pytest
from support import command

from tracker.entry.example import example_fight
from tracker.storage import encounter_file

GOOD = '{"rules": {"injury": "hit_points"}, "hit": {"damage": "1d−2 cut", "roll": 4}}'


@pytest.fixture
def example(tmp_path):
    path = tmp_path / "example.encounter"
    path.write_bytes(encounter_file.encode(example_fight()))
    return path


def replies(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_calc_answers_each_line(encoding):
    result = command("calc", stdin=f"{GOOD}\r\n\r\n{GOOD}".encode(encoding))
    assert (result.returncode, [reply["injury"] for reply in replies(result)]) == (0, [6, 6])


def test_calc_refuses_only_the_line_that_is_not_utf_8():
    stray = '{"hit": {"damage": "4 cr"}, "target": {"name": "Zoë"}}'.encode("cp1252")
    refused, answered = replies(command("calc", stdin=stray + b"\n" + GOOD.encode()))
    assert "not UTF-8 text: the byte 0xEB" in refused["error"]
    assert answered["injury"] == 6


def test_calc_refuses_every_line_of_utf_16():
    result = command("calc", stdin=f"{GOOD}\n{GOOD}".encode("utf-16"))
    assert ["Send UTF-8" in reply["error"] for reply in replies(result)] == [True, True]


def test_calc_refuses_a_line_and_answers_the_rest():
    faults = {
        "{": "not valid JSON",
        "{}": "hit: is missing",
        '{"hit": {"damage": "2d+ cut"}}': "at character 5",
        '{"hit": {"damage": "9 cr", "locaton": "eye"}}': "hit > locaton: is not a known field",
        '{"hit": {"damage": "9 cr", "location": "tail"}}': "no location “tail”",
        '{"hit": {"damage": "9 cr", "vulnerability": "1/0"}}': "should be a number",
        '{"hit": {"damage": "9 cr"}, "target": {"hp": 0}}': "target > hp",
        '{"hit": {"damage": "9 cr"}, "target": {"traits": ["undead"]}}': "“undead” is not one of",
        '{"hit": {"damage": "9 cr"}, "target": {"armor": [{"locations": ["chest"]}]}}': "“chest”",
        '{"hit": {"damage": "9 cr"}, "rules": {"guns": "loud"}}': "rules > guns",
        '{"hit": {"damage": "\\ud800"}}': "",
        "x" * 2_500_000: "longer than",
    }
    result = command("calc", stdin="\n".join([*faults, GOOD]).encode())
    *errors, answered = replies(result)
    for reply, cause in zip(errors, faults.values(), strict=True):
        assert cause in reply["error"]
    assert (result.returncode, answered["injury"]) == (1, 6)
    assert b"Traceback" not in result.stderr


def test_show_prints_a_table_or_json(example):
    assert b"Owed: Hobgoblin, knockdown, vs 12" in command("show", example).stdout
    state = json.loads(command("show", example, "--json").stdout)
    hobgoblin = next(who for who in state["combatants"] if who["name"] == "Hobgoblin")
    assert (state["round"], hobgoblin["rt"], hobgoblin["wounds"]["torso"]["severity"]) == (2, 6, -1)


@pytest.mark.parametrize("arguments", [["show"], ["--screenshot", "out.png"]])
def test_a_missing_file_is_named_without_a_traceback(tmp_path, arguments):
    result = command(*arguments, "nowhere.encounter", cwd=tmp_path)
    assert result.returncode == 1
    assert b"nowhere.encounter" in result.stderr
    assert b"Traceback" not in result.stderr


def test_no_subcommand_imports_qt(example):
    script = (
        "import sys; from tracker.cli.main import main;"
        "main(['calc']); main(['import', 'x']); main(['odds']);"
        f"main(['show', {str(example)!r}]); sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], input=GOOD.encode()).returncode == 0


def test_a_screenshot_leaves_the_running_fight_alone(tmp_path, home):
    assert command("--example", "--screenshot", tmp_path / "out.png").returncode == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert not (home / "fights").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_what_to_do():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    result = command(env=environment)
    assert (result.returncode, b"no display" in result.stderr) == (1, True)
    result = command(env=environment | {"QT_QPA_PLATFORM": "no-such-plugin"})
    assert (result.returncode, b"apt install" in result.stderr) == (1, True)
