"""Kills the real program at random moments of play and migration, and checks what it left.

python tests/kill_test.py [KILLS [SEED]]
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tracker.fight.campaign import PageKind
from tracker.storage import disk, encounter_file
from tracker.storage.folders import Folders
from tracker.storage.library import Library
from tracker.storage.store import Store

# The first kill in each folder is during its migration.
KILLS_PER_FOLDER = 5
OLD_FIGHTS = 12
FORMATS = Path(__file__).parent / "data" / "formats"
HERO, FOE = '{"name": "Hero", "side": "party", "hp": 9000}', '{"name": "Orc", "hp": 9000}'


def mark(campaign, fight):
    """Enough to tell one moment of a campaign from any other."""
    pages = [(page.id, page.kind) for page in campaign.pages.values()]
    lines = [line.action for line in fight.log]
    return disk.digest(json.dumps([campaign.open, pages, lines, fight.state.round]).encode())


def next_line(playing, dice):
    state, kind = playing.timeline.fight.state, playing.page.kind
    names = [who.name for who in state.combatants]
    if kind is PageKind.CAMP:
        return "/prepare Ford" if "Hero" in names else f"/add {HERO}"
    if kind is PageKind.PREPARED:
        return "/start Ford" if names else f"/add {FOE}"
    if kind is PageKind.LOOSE:
        return "/camp"
    if not state.round:
        return "/camp" if any(line.round for line in playing.timeline.fight.log) else "/next"
    return dice.choice(["orc 1 cr", "orc 2 cr", "/end"])


def play(seed):
    """Runs the program, and reports each step before it is stored and once it shows as saved."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from tracker.cli.main import main
    from tracker.storage import database
    from tracker.ui.app import Program

    dice, start = random.Random(seed), Program.start
    record, migrate = Store.record, database.bring_in_old_files

    # Qt would swallow a fault, and leave the test waiting for a line.
    sys.excepthook = lambda *fault: (traceback.print_exception(*fault), os._exit(1))

    def step(window):
        line = next_line(window.controller.playing, dice)
        print("doing", line.split()[0] if line.startswith("/") else "hit", flush=True)
        field = window.page.line.field
        field.setText(line)
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert (field.text(), window.controller.store.trouble) == ("", None), line
        print(
            "saved", mark(window.controller.playing.campaign, window.controller.fight), flush=True
        )
        QTimer.singleShot(0, lambda: step(window))

    def announce_and_record(store, campaign):
        print("writing", mark(campaign, campaign.page.fight), flush=True)
        record(store, campaign)

    def announce_and_migrate(*arguments):
        print("doing migration", flush=True)
        return migrate(*arguments)

    def start_and_play(program, *arguments):
        start(program, *arguments)
        QTimer.singleShot(0, lambda: step(program.window))

    Program.start, Store.record = start_and_play, announce_and_record
    database.bring_in_old_files = announce_and_migrate
    main([])


def kill_once(home, dice):
    if is_old := not home.exists():
        (home / "fights").mkdir(parents=True)
        shutil.copy(FORMATS / "version-2.library", home / "library.json")
        for number in range(OLD_FIGHTS):
            shutil.copy(FORMATS / "version-2.journal", home / "fights" / f"{number}.journal")
    environment = os.environ | {"COMBAT_TRACKER_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    arguments = [sys.executable, __file__, "play", str(dice.random())]
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, text=True) as program:
        lines = []
        while not (lines and lines[-1].startswith("doing migration" if is_old else "saved")):
            lines.append(program.stdout.readline())
            assert lines[-1], "the program did not start playing"
        time.sleep(dice.uniform(0, 0.1 if is_old else 0.5))
        program.kill()
        lines += [line for line in program.stdout if line.endswith("\n")]
    store = Store(Folders(home, home))
    assert (store.trouble, list(home.glob("*set-aside*"))) == (None, [])
    ((key, _),) = store.campaigns()
    campaign = store.open(key)
    saved = [line.split()[1] for line in lines if line.startswith("saved")]
    writing = [line.split()[1] for line in lines if line.startswith("writing")]
    if saved:
        assert mark(campaign, campaign.page.fight) in (saved[-1], writing[-1])
    old = encounter_file.read(FORMATS / "version-2.encounter")[0]
    fights = [(page.kind, store.read(page.id)) for page in campaign.pages.values()]
    assert fights.count((PageKind.LOOSE, old)) == OLD_FIGHTS
    assert "Zoë" in [entry.name for entry in Library(store.database).own]
    assert not any("backup" in notice for notice in store.database.notices)
    store.release()
    doing = [line for line in lines if not line.startswith("writing")][-1].strip()
    return doing if doing.startswith("doing") else "between steps"


def kill_many(folder, kills, seed):
    dice = random.Random(seed)
    homes = (folder / str(kill // KILLS_PER_FOLDER) for kill in range(kills))
    return [kill_once(home, dice) for home in homes]


def test_a_few_kills_lose_nothing(tmp_path):
    assert len(kill_many(tmp_path, kills=4, seed=1)) == 4


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        play(*sys.argv[2:])
    else:
        kills, seed = map(int, [*sys.argv[1:], *["200", "1"][len(sys.argv) - 1 :]])
        with tempfile.TemporaryDirectory() as scratch:
            moments = kill_many(Path(scratch), kills, seed)
        counts = ", ".join(f"{moments.count(one)} {one}" for one in sorted(set(moments)))
        print(f"{kills} kills, nothing lost and every page readable: {counts}")
