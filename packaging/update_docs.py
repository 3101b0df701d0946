"""Rewrites the parts of the manual that come from the program: its pictures and its keys."""

from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget
from staging import open_dialog, play, program_on_screen

from tracker.model.vocabulary import RollKind
from tracker.ui.app import Program
from tracker.ui.menus.bar import key_reference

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
    play(program, _TURNS)
    program.window.page.roster.table.select(["aldric-0"])
    if [roll.kind for roll in controller.encounter.rolls] != [RollKind.DEFENSE]:
        raise SystemExit("The picture's turns no longer end with a defense owed; change _TURNS")


def main() -> None:
    # A screen of the size that the window is designed for, on any machine.
    with program_on_screen(1366, 768) as program:
        program.start(example=True)
        window = program.window
        (DOCS / "keys.md").write_text(
            key_reference(window.page.space.commands.all), encoding="utf-8"
        )

        def picture(name: str) -> None:
            # Long enough for the odds, which are worked out between events.
            QTest.qWait(1500)
            dialog = open_dialog(window)
            (dialog or window).grab().save(str(DOCS / "pictures" / f"{name}.png"))
            if dialog:
                dialog.reject()

        play_to_a_defense(program)
        picture("main-window")
        window.page.space.commands.actions["players"].trigger()
        picture("players")
        for _ in _TURNS:
            program.controller.undo()
        window.page.roster.table.select(["hob-0"])
        window.page.line.field.setText("hob 2d+1 cut =12")
        window.page.line.finish(in_dialog=True)
        picture("hit-dialog")
        window.page.space.commands.actions["compare"].trigger()
        picture("compare")
        window.page.roster.table.select(["aldric-0"])
        window.page.space.commands.actions["edit_sheet"].trigger()
        window.findChildren(QTabWidget)[-1].setCurrentIndex(1)
        picture("sheet")
        window.page.line.clear()
        play(program, ["/roll foes", "/end"])
        program.controller.go(lambda playing: playing.go_to_camp())
        picture("camp")
        program.controller.go(lambda playing: playing.prepare("Smugglers’ camp"))
        picture("preparing")


if __name__ == "__main__":
    main()
