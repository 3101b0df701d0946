"""Rewrites the parts of the manual that come from the program: its pictures and its keys."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from tracker.storage.fight_store import FightStore
from tracker.storage.folders import Folders
from tracker.ui.app import Program

DOCS = Path(__file__).resolve().parent.parent / "docs"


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
            QTest.qWait(300)
            dialog = next((one for one in window.findChildren(QDialog) if one.isVisible()), None)
            (dialog or window).grab().save(str(DOCS / "pictures" / f"{name}.png"))
            if dialog:
                dialog.reject()

        window.line.field.setText("g3 7c la")
        picture("main-window")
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
