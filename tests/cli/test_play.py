import json
import os
import shutil
from pathlib import Path

import pytest
from format_samples import sample
from support import command


def test_play_prints_new_log_lines_skips_comments_and_goes_on_after_a_refusal(home):
    script = '\ufeff# Ambush\r\n\r\n/add {"name": "Zoë"}\r\n/oops\r\n/fp zoe -3\r\n'
    done = command("play", stdin=script.encode(), env=os.environ | {"PYTHONUTF8": "1"})
    assert done.stdout.decode().splitlines() == ["Zoë joins.", "Zoë is now: FP 7/10."]
    assert (done.returncode, b"line 4" in done.stderr, home.exists()) == (1, True, False)


def test_a_line_that_is_not_utf_8_is_refused_and_not_misread():
    done = command("play", "--json", stdin='/add {"name": "Zoë"}\n'.encode("cp1252"))
    assert "not UTF-8" in json.loads(done.stdout)["error"]


def test_a_fight_of_version_1_is_played_on_saved_undone_and_corrected(tmp_path):
    old, new = tmp_path / "old.encounter", tmp_path / "new.encounter"
    shutil.copy(sample(1, "encounter"), old)
    assert (
        command("play", old, "--save", new, stdin=b"/fp troll -2\ntroll 30 tox\n").returncode == 0
    )
    done = command("play", new, "--json", stdin=b"/correct 1 troll 10 tox\n/undo\n/undo\n/undo\n")
    trolls = [json.loads(line)["combatants"][0] for line in done.stdout.splitlines()]
    # RT 6: 10 points are severity −2, and 30 are +1.
    states = [(one["wounds"]["torso"]["severity"], one["current_fp"]) for one in trolls]
    assert states == [(-2, 10), (1, 10), (-2, 10), (-2, 12)]
    assert old.read_bytes() == sample(1, "encounter").read_bytes()


def test_a_usage_error_exits_with_2():
    assert command("play", "--no-such-flag").returncode == 2


def test_saving_over_a_file_of_version_1_keeps_it(tmp_path):
    old = Path(shutil.copy(sample(1, "encounter"), tmp_path / "old.encounter"))
    assert b"start from here" in command("play", old, "--save", old, stdin=b"/next\n").stderr
    assert (tmp_path / "old.encounter.version-1").read_bytes() == sample(
        1, "encounter"
    ).read_bytes()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_ending_will_do(end):
    done = command("play", stdin=end.join(["# A fight", '/add {"name": "Ann"}', "/x"]).encode())
    assert done.stdout.decode().splitlines() == ["Ann joins."]
    assert "line 3" in done.stderr.decode()


@pytest.mark.parametrize("line", ["/prepare Ford", "/new"])
def test_new_does_not_throw_away_the_camp(line):
    script = ["/camp", '/add {"name": "Ann", "side": "party"}', line, "/new", "/camp"]
    done = command("play", "--json", stdin="\n".join(script).encode())
    camp = json.loads(done.stdout.splitlines()[-1])
    assert [who["name"] for who in camp["combatants"]] == ["Ann"]


def test_saving_the_camp_over_the_fight_that_was_played_keeps_that_fight(tmp_path):
    path = tmp_path / "ford.encounter"
    command("play", "--save", path, stdin=b'/add {"name": "Orc"}\n/next\n')
    fight = path.read_bytes()
    command("play", path, "--save", path, stdin=b"/end\n/camp\n")
    assert [one.read_bytes() for one in tmp_path.glob("*.replaced-*")] == [fight]
