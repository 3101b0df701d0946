"""Prints speed and memory as ratios, each measured within this one run. For Linux and macOS."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

# The program is imported late: a child's peak memory would otherwise start from this one's.
if TYPE_CHECKING:
    from tracker.fight.history import Fight

STARTS = 21
HITS = 200
OPENINGS = 7
SMALL, LARGE = (50, 1_000), (500, 10_000)
LIBRARIES = 200, 2_000
CHANGES = 30
BARE_WINDOW = """
import sys
from PySide6.QtWidgets import QApplication, QMainWindow, QTableWidget
application = QApplication([])
window = QMainWindow()
window.setCentralWidget(QTableWidget(12, 9))
window.resize(1366, 768)
window.show()
application.processEvents()
window.grab().save(sys.argv[1])
"""


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def launch(arguments: list[str]) -> tuple[float, float]:
    """The seconds that a process takes, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"{arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure_start(folder: Path) -> None:
    picture = str(folder / "window.png")
    both = (["-m", "tracker", "--example", "--screenshot", picture], ["-c", BARE_WINDOW, picture])
    # In turn, so that a busy moment weighs on both. The first pair warms the caches.
    ours, bare = zip(*[[launch(one) for one in both] for _ in range(STARTS + 1)][1:], strict=True)
    for index, (name, goal, unit) in enumerate((("start", 3, "s"), ("peak memory", 2.5, "MB"))):
        figures = (statistics.median(run[index] for run in runs) for runs in (ours, bare))
        report(f"{name}, against a bare window", goal, unit, *figures)


def played(combatants: int, lines: int) -> "Fight":
    """A fight of light hits, their rolls and passing turns, until its log is long enough."""
    from tracker.describe.log import narrate
    from tracker.fight.answers import roll_for_foes
    from tracker.fight.history import Fight, perform
    from tracker.fight.roster import Add
    from tracker.fight.strike import Blow, Strike
    from tracker.fight.turns import NextTurn
    from tracker.model.hit import Hit
    from tracker.storage.library import bundled_entries

    orc = next(one.creature for one in bundled_entries() if one.name == "Orc raider")
    assert orc
    dice = random.Random(1)
    fight = perform(
        Fight(), Add(sheet=orc.but(name="Orc", ht=16), number=combatants), narrate
    ).fight
    while len(fight.log) < lines:
        target = dice.choice(fight.state.combatants)
        hit = Hit(damage="5 cut", location=dice.choice(["torso", "groin", "vitals"]))
        fight = perform(fight, Strike(blows=(Blow(target=target.id, hit=hit),)), narrate).fight
        if fight.state.rolls:
            fight = perform(fight, roll_for_foes(fight.state, str(dice.random())), narrate).fight
        fight = perform(fight, NextTurn(), narrate).fight
    return fight


def measure_play(folder: Path) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tracker.storage import encounter_file
    from tracker.storage.fight_store import FightStore
    from tracker.storage.folders import Folders
    from tracker.ui.app import Program

    application = QApplication([])
    application.setStyle("Fusion")
    program = Program(application, FightStore(Folders(folder, folder)))
    window = program.window
    window.setFixedSize(1366, 768)
    program.start()

    def painted(run: Callable[[], object]) -> float:
        return seconds(lambda: (run(), application.processEvents()))

    def open_and_store(path: Path) -> None:
        window.files.open(path)
        program.controller.store.record(program.controller.fight)

    hit, grab, opening = {}, {}, {}
    for size in (SMALL, LARGE):
        path = folder / f"{size[0]}.encounter"
        path.write_bytes(encounter_file.encode(played(*size)))
        openings, hits, grabs = [], [], []
        for _ in range(OPENINGS):
            window.commands.actions["new"].trigger()
            openings.append(painted(partial(open_and_store, path)))
        for count in range(HITS):
            painted(partial(window.line.field.setText, f"orc {1 + count % size[0]} 6 cut"))
            lines = len(program.controller.fight.log)
            hits.append(painted(lambda: QTest.keyClick(window.line.field, Qt.Key.Key_Return)))
            assert len(program.controller.fight.log) > lines
            assert not program.controller.store.trouble
            grabs.append(seconds(window.grab))
            painted(window.commands.actions["undo"].trigger)
        hit[size] = 1000 * statistics.quantiles(hits, n=20)[-1]
        grab[size], opening[size] = 1000 * statistics.median(grabs), statistics.median(openings)
    program.controller.store.close()
    report("a hit (95th percentile), against a grab (median)", 3, "ms", hit[SMALL], grab[SMALL])
    report("that hit in the large fight, against the small", 2, "ms", hit[LARGE], hit[SMALL])
    report("opening the large fight, against the small", 12, "s", opening[LARGE], opening[SMALL])


def measure_library(folder: Path) -> None:
    """From OK in the editor of one creature until the library is on disk and painted again."""
    from PySide6.QtWidgets import QApplication, QWidget

    from tracker.storage.fight_store import FightStore
    from tracker.storage.folders import Folders
    from tracker.storage.library import bundled_creatures
    from tracker.ui.controller import Controller
    from tracker.ui.library.dialog import LibraryDialog
    from tracker.ui.sheet.dialog import SheetDialog

    application = QApplication.instance() or QApplication([])
    window, stock, dialogs = QWidget(), bundled_creatures(), {}
    for size in LIBRARIES:
        controller = Controller(FightStore(Folders(folder / str(size), folder / str(size))))
        models = (stock[n % len(stock)].as_new() for n in range(size))
        controller.library.put(
            one.holding(one.content.but(name=f"A {one.name} {n}")) for n, one in enumerate(models)
        )
        dialogs[size] = controller, LibraryDialog(window, controller)
        dialogs[size][1].show()

    def change(dialog: LibraryDialog, hp: int) -> float:
        dialog.buttons["Edit"].click()
        editor = dialog.findChildren(SheetDialog)[-1]
        editor.form["hp"].set_value(hp)
        application.processEvents()
        run: Callable[[], object] = editor.accept
        return seconds(lambda: (run(), application.processEvents()))

    # In turn, so that a busy moment weighs on both.
    runs = [[change(dialog, 500 + n) for _, dialog in dialogs.values()] for n in range(CHANGES)]
    for controller, _ in dialogs.values():
        assert len(controller.library.deleted()) == CHANGES
        assert not controller.library.trouble
        controller.store.close()
    small, large = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
    report("a change in a library of 2,000, against 200", 2, "ms", large, small)


def report(name: str, goal: float, unit: str, ours: float, baseline: float) -> None:
    ratio = ours / baseline
    verdict = "met" if ratio <= goal else "MISSED"
    print(
        f"{name:50} {ratio:5.2f}x  goal {goal:g}x {verdict}  ({ours:.3g} / {baseline:.3g} {unit})"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COMBAT_TRACKER_HOME"] = scratch
        # An installed program starts from compiled modules, whatever this shell prefers.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = scratch
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        measure_start(Path(scratch))
        measure_play(Path(scratch))
        measure_library(Path(scratch))
