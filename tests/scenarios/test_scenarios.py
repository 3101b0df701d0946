"""Plays each `.play` file here through `play --json`.

`## title` starts a scenario in an empty encounter, and a `?` line makes a claim about the state:

    ? round 3            ? turn Ann               ? refused [part of the message]
    ? Ann dodge 4        ? Ann wounds.torso.severity -2
    ? Ann is prone       ? Ann is not dying       ? log is healed by
    ? Ann owes pain 10   ? Ann owes no pain       ? Ann owes nothing    ? Ann owes 2 death
"""

import io
import json
import shlex
from functools import reduce
from pathlib import Path

import pytest

from tracker.cli.main import main

HERE = Path(__file__).parent


def scenarios():
    for file in sorted(HERE.glob("*.play")):
        for block in file.read_text(encoding="utf-8").split("\n## ")[1:]:
            title, *lines = block.splitlines()
            played = [line for line in lines if line.strip() and not line.startswith("#")]
            yield pytest.param(played, id=f"{file.stem}: {title}")


def look_up(value, path):
    keys = path.split(".")
    return reduce(lambda at, key: at[int(key) if isinstance(at, list) else key], keys, value)


def check_owed(rolls, first, *others):
    kinds = [roll["kind"] for roll in rolls]
    if first == "nothing":
        assert kinds == []
    elif first == "no" or first.isdigit():
        assert kinds.count(others[0]) == (0 if first == "no" else int(first))
    else:
        pairs = (word.split("=", 1) if "=" in word else ("target", word) for word in others)
        wanted = {key: json.loads(value) for key, value in pairs}
        found = [{key: one.get(key) for key in wanted} for one in rolls if one["kind"] == first]
        assert wanted in found


def check(state, claim):
    if claim.startswith("log "):
        assert claim[4:] in "\n".join(line["text"] for line in state["log"])
        return
    subject, *words = (word.strip("'") for word in shlex.split(claim, posix=False))
    everyone = {who["name"]: who for who in state["combatants"]}
    if subject == "turn":
        assert state["turn"] == everyone[words[0]]["id"]
    elif subject not in everyone:
        assert look_up(state, subject) == json.loads(" ".join(words))
    elif words[0] == "owes":
        owner = everyone[subject]["id"]
        check_owed([roll for roll in state["rolls"] if roll["combatant"] == owner], *words[1:])
    elif words[0] == "is":
        who = everyone[subject]
        said = (who["posture"], *who["conditions"], *who["effects"], *who["state"])
        marks = {one.lower() for one in said}
        if words[1] == "not":
            assert " ".join(words[2:]) not in marks
        else:
            assert " ".join(words[1:]) in marks
    else:
        assert look_up(everyone[subject], words[0]) == json.loads(" ".join(words[1:]))


@pytest.mark.parametrize("lines", list(scenarios()))
def test_scenario(lines, monkeypatch, capsys):
    script = "".join(f"{line}\n" for line in lines if not line.startswith("?"))
    monkeypatch.chdir(HERE)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
    main(["play", "--json"])
    answers = map(json.loads, capsys.readouterr().out.splitlines())
    state = error = None
    assert any(line.startswith("?") for line in lines)
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        print(line)
        if line.startswith("? refused"):
            assert line.removeprefix("? refused").strip() in error
        elif line.startswith("?"):
            check(state, line[1:].strip())
        else:
            answer = next(answers)
            error = answer.get("error")
            assert (error is not None) == following.startswith("? refused"), error
            state = state if error else answer
