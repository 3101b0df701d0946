"""Kills the real program at random moments of play and saving, and checks what it left.

python tests/kill_test.py [KILLS [SEED]]
"""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tracker.storage.fight_store import FightStore

from tracker.storage import encounter_file
from tracker.storage.folders import Folders

KILLS_PER_FIGHT = 20


def play(seed, own_file):
    """Runs the program, typing into its window and reporting what the window shows as saved."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from tracker.cli.main import main
    from tracker.ui.app import Program

    dice, start = random.Random(seed), Program.start

    def step(window):
        actions = window.commands.actions
        move = dice.choice(["hit", "hit", "next_turn", "roll_for_foes", "undo", "save"])
        print(f"doing {move}", flush=True)
        if move == "hit":
            QTest.keyClicks(window.line.field, f"g{dice.randint(1, 6)} 2b ?")
            QTest.keyClick(window.line.field, Qt.Key.Key_Return)
        elif move != "undo" or len(window.controller.fight.done) > 10:
            actions[move].trigger()
        assert window.top_bar.saved.text() in ("saved", "autosaved")
        print("saved", *(done.action.id for done in window.controller.fight.done), flush=True)
        QTimer.singleShot(0, lambda: step(window))

    def start_and_play(program, *arguments):
        start(program, *arguments)
        if not program.controller.store.file:
            program.window.files.open_example()
            program.controller.store.save(Path(own_file))
        QTimer.singleShot(0, lambda: step(program.window))

    Program.start = start_and_play
    main([])


def ids_in(fight):
    return [done.action.id for done in fight.done]


def kill_once(home, dice):
    own_file = home / "fight.encounter"
    environment = os.environ | {"COMBAT_TRACKER_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    held = ids_in(encounter_file.read(own_file)[0]) if own_file.exists() else None
    arguments = [sys.executable, __file__, "play", str(dice.random()), str(own_file)]
    with subprocess.Popen(
        arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as program:
        lines = [program.stdout.readline(), program.stdout.readline()]
        assert lines[1].startswith("saved"), "the program did not start playing"
        time.sleep(dice.uniform(0, 0.4))
        program.kill()
        lines += [line for line in program.stdout if line.endswith("\n")]
    shown_as_saved = [line for line in lines if line.startswith("saved")][-1].split()[1:]
    if lines[-1] == "doing undo\n":
        shown_as_saved.pop()
    store = FightStore(Folders(home, home))
    assert store.resume_latest() is None
    assert (store.settings.notice, store.mismatch) == (None, None)
    assert not list(home.rglob("*.tmp"))
    found = ids_in(store.fight)
    assert found[: len(shown_as_saved)] == shown_as_saved
    for doing, shown in itertools.pairwise(lines):
        held = shown.split()[1:] if doing == "doing save\n" else held
    # The word in the corner is true both ways, wherever a save was stopped. But steps that were
    # undone leave a fight edited, and a save that changes nothing may not have begun.
    if store.is_saved or (lines[-1] == "doing save\n" and held not in (None, found)):
        assert store.is_saved == (encounter_file.read(own_file)[0] == store.fight)
    for path in [own_file, *(backup.path for backup in store.backups.of(own_file))]:
        encounter_file.read(path)
    store.release()
    return lines[-1].strip() if lines[-1].startswith("doing") else "between steps"


def kill_many(folder, kills, seed):
    dice = random.Random(seed)
    homes = (folder / str(kill // KILLS_PER_FIGHT) for kill in range(kills))
    return [kill_once(home, dice) for home in homes]


def test_a_few_kills_lose_nothing(tmp_path):
    assert len(kill_many(tmp_path, kills=5, seed=1)) == 5


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        play(*sys.argv[2:])
    else:
        kills, seed = map(int, [*sys.argv[1:], *["200", "1"][len(sys.argv) - 1 :]])
        with tempfile.TemporaryDirectory() as scratch:
            moments = kill_many(Path(scratch), kills, seed)
        counts = ", ".join(f"{moments.count(one)} {one}" for one in sorted(set(moments)))
        print(f"{kills} kills, nothing lost and every file readable: {counts}")
