"""What Windows does differently on the command line, brought about on any system."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import command

from tracker.cli import calc
from tracker.cli.main import main

ROOT = Path(__file__).parents[2]
SHEET = {"version": 5, "profile": {"name": "Ann"}, "attributes": []}


def test_redirected_output_is_utf_8_whatever_the_code_page():
    script = '/add {"name": "Łucja−1"}\n/Łx\n'.encode()
    done = command("play", stdin=script, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.stdout.decode().splitlines() == ["Łucja−1 joins."]
    assert "łx" in done.stderr.decode().lower()


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.gcs", ["a.gcs", "b[1].gcs", "cc.gcs"]),
        ("?.gcs", ["a.gcs"]),
        ("b[1].gcs", ["b[1].gcs"]),
        ("*.gca5", ["*.gca5"]),
    ],
)
def test_import_expands_what_the_shell_did_not(tmp_path, capsys, pattern, names):
    folder = tmp_path / "party [old]"
    folder.mkdir()
    for name in ("cc.gcs", "a.gcs", "b[1].gcs", "b1.txt"):
        (folder / name).write_text(json.dumps(SHEET))
    main(["import", "--json", str(folder / pattern)])
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [Path(line["file"]).name for line in lines] == names


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    file = shutil.copy(ROOT / "tests/data/formats/version-1.encounter", tmp_path)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "tracker", "show", file],
            stdout=pipe,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert (done.returncode, done.stderr) == (1, b"")


def fail_with(monkeypatch, error):
    def fail(_):
        raise error

    monkeypatch.setattr(calc, "answer_lines", fail)


def test_a_closed_pipe_is_known_by_its_windows_name(tmp_path, monkeypatch):
    fail_with(monkeypatch, OSError(errno.EINVAL, "Invalid argument"))
    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert main(["calc"]) == 1


@pytest.mark.parametrize("details", [(errno.EINVAL, "Invalid", "a file"), (errno.EIO, "Invalid")])
def test_no_other_fault_passes_for_a_closed_pipe(monkeypatch, details):
    fail_with(monkeypatch, OSError(*details))
    with pytest.raises(OSError, match="Invalid"):
        main(["calc"])


@pytest.mark.parametrize(
    ("system", "advice"), [("linux", "apt install"), ("win32", "Windows"), ("darwin", "macOS")]
)
def test_the_advice_when_qt_fails_is_for_this_system(monkeypatch, capsys, system, advice):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "tracker.ui.app", None)
        patch.setattr("gc.disable", lambda: None)
        patch.setattr(sys, "platform", system)
        assert main([]) == 1
    said = capsys.readouterr().err
    assert advice in said
    assert ("apt" in said) == (system == "linux")


def test_the_script_for_an_icon_runs_with_no_console(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    module, function = project["gui-scripts"]["combat-tracker-window"].split(":")
    script = (
        f"import sys, {module}; sys.stdin = sys.stdout = sys.stderr = None;"
        f"sys.exit({module}.{function}())"
    )
    picture = tmp_path / "out.png"
    subprocess.run([sys.executable, "-c", script, "--screenshot", picture], check=True)
    assert picture.read_bytes().startswith(b"\x89PNG")
