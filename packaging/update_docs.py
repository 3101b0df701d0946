"""Rewrites the parts of the manual that come from the program: its pictures and its keys."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from tracker.dice import rolling
from tracker.entry.commands import read_line
from tracker.entry.context import Context, Navigation
from tracker.model.roll import RollKind
from tracker.storage.fight_store import FightStore
from tracker.storage.folders import Folders
from tracker.ui.app import Program

DOCS = Path(__file__).resolve().parent.parent / "docs"
_TURNS = (
    "/roll hob knockdown 9",
    "/roll hob pain 10",
    "/next",
    "/next",
    "/next",
    "/attack ald hatchet",
    "/roll g1 attack 8",
)


def play_to_a_defense(program: Program) -> None:
    """In the example, a goblin hits Sir Aldric, whose player has yet to defend."""
    controller = program.controller
    # Every total is typed, so that the picture is the same each time.
    controller.store.settings.update(lambda old: old.but(foes_roll=None))
    for line in _TURNS:
        step = read_line(line, Context(controller.timeline, (), rolling.new_seed()))
        assert step
        assert not isinstance(step, Navigation)
        # As when the line is typed there.
        program.window.line.field.setFocus()
        controller.submit(step)
    program.window.roster.select(["aldric-0"])
    if [roll.kind for roll in controller.encounter.rolls] != [RollKind.DEFENSE]:
        raise SystemExit("The picture's turns no longer end with a defense owed; change _TURNS")


def main() -> None:
    # A screen of the size that the window is designed for, on any machine.
    with tempfile.TemporaryDirectory() as scratch:
        screens = Path(scratch, "screens.json")
        screens.write_text('{"screens": [{"name": "laptop", "width": 1366, "height": 768}]}')
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
        application = QApplication([])
        application.setStyle("Fusion")
        store = FightStore(Folders(Path(scratch), Path(scratch)))
        program = Program(application, store)
        program.start(example=True)
        window = program.window
        (DOCS / "keys.md").write_text(window.commands.key_reference(), encoding="utf-8")

        def picture(name: str) -> None:
            # Long enough for the odds, which are worked out between events.
            QTest.qWait(1500)
            dialog = next((one for one in window.findChildren(QDialog) if one.isVisible()), None)
            (dialog or window).grab().save(str(DOCS / "pictures" / f"{name}.png"))
            if dialog:
                dialog.reject()

        play_to_a_defense(program)
        picture("main-window")
        for _ in _TURNS:
            program.controller.undo()
        window.roster.select(["hob-0"])
        window.line.field.setText("hob 2d+1 cut =12")
        window.line.finish(in_dialog=True)
        picture("hit-dialog")
        window.commands.actions["compare"].trigger()
        picture("compare")
        window.roster.select(["aldric-0"])
        window.commands.actions["edit_sheet"].trigger()
        window.findChildren(QTabWidget)[-1].setCurrentIndex(1)
        picture("sheet")
        store.close()


if __name__ == "__main__":
    main()
