"""The Edit menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls
from tracker.fight.passing_time import PassTime
from tracker.fight.strike import Strike
from tracker.fight.timeline import Correction
from tracker.model.encounter import LogEntry
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller
from tracker.ui.fight_commands import open_strike


class EditCommands:
    def __init__(
        self, window: QWidget, controller: Controller, log_line: Callable[[], LogEntry | None]
    ) -> None:
        self._window, self._controller, self._log_line = window, controller, log_line

    # fmt: off
    def menu(self) -> Menu:
        controller = self._controller
        return [
            Command("undo", "Undo", "Ctrl+Z", controller.undo,
                    lambda: controller.timeline.undo_name),
            Command("redo", "Redo", "Ctrl+Y or Ctrl+Shift+Z", controller.redo,
                    lambda: controller.timeline.redo_name),
            None,
            Command("correct", "Correct the hit or roll…", "F8", self._correct),
            Command("remove_hit", "Remove the hit", "Shift+F8",
                    lambda: controller.submit(Correction(self._past_hit().id, None)),
                    about=self._hit_in_words),
            Command("copy", "Copy the working", "Ctrl+Shift+C", self._copy,
                    lambda: controller.fight.log),
            None,
        ]
    # fmt: on

    def _correct(self) -> None:
        from tracker.ui.dialogs.correct_roll import CorrectRollDialog

        line = self._log_line()
        action = self._controller.fight.action(line.action) if line else None
        if isinstance(action, PassTime):
            raise InputError(
                "The rolls made inside Pass time are not kept one by one, so they cannot be "
                "corrected. Undo back to it and pass the time again, or set the wound by hand"
            )
        if line and isinstance(action, AnswerRolls):
            # A line that follows from a roll, such as a death, names none.
            answers = [one for one in action.answers if line.roll in (one.roll, None)]
            if len(answers) != 1:
                raise InputError("Pick the line of the roll itself, or type /reroll")
            CorrectRollDialog(self._window, self._controller, action, answers[0]).open()
        elif isinstance(action, Strike) or (not line and self._controller.fight.strikes()):
            open_strike(self._window, self._controller, self._past_hit())
        else:
            raise InputError(
                "Pick a hit or a roll in the log first. "
                "Those from before a fight's end stay as they are"
            )

    def _past_hit(self) -> Strike:
        """The hit on the picked line of the log, or else the latest."""
        fight, line = self._controller.fight, self._log_line()
        found = fight.action(line.action) if line else next(reversed(fight.strikes()), None)
        if isinstance(found, Strike):
            return found
        raise InputError(
            "Pick a hit in the log first. Hits from before a fight's end stay as they are"
        )

    def _copy(self) -> None:
        log = self._controller.fight.log
        entry = self._log_line() or next((one for one in reversed(log) if one.steps[1:]), log[-1])
        QApplication.clipboard().setText("\n".join([entry.text, *entry.steps]))

    def _hit_in_words(self) -> str:
        action_id = self._past_hit().id
        return next(one.text for one in self._controller.fight.log if one.action == action_id)
