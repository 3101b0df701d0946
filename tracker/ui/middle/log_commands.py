"""The Edit menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QApplication

from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls
from tracker.fight.attacking import MakeAttack
from tracker.fight.history import Fight
from tracker.fight.passing_time import PassTime
from tracker.fight.strike import Strike
from tracker.fight.timeline import Correction
from tracker.model.encounter import LogEntry
from tracker.model.vocabulary import RollKind
from tracker.ui.commands import Command
from tracker.ui.hit.opening import open_strike
from tracker.ui.widgets.keys import native
from tracker.ui.workspace import Workspace


class EditCommands:
    def __init__(self, space: Workspace, picked: Callable[[], Sequence[LogEntry]]) -> None:
        self._space, self._window, self._controller = space, space.window, space.controller
        self._picked = picked

    # fmt: off
    def menu(self) -> list[Command]:
        controller = self._controller
        return [
            Command("correct", "Correct the hit or roll…", "F8 or Alt+Z", self._correct),
            Command("remove_hit", "Remove the hit or attack", "Shift+F8 or Alt+Shift+Z",
                    lambda: controller.submit(Correction(self._to_remove(), None)),
                    about=self._hit_in_words),
            Command("copy", "Copy the working", "", self._copy,
                    lambda: controller.fight.log),
        ]
    # fmt: on

    def _correct(self) -> None:
        fight, lines = self._controller.fight, self._picked() or self._latest()
        line = next((one for one in reversed(lines) if one.roll), lines[0] if lines else None)
        action = fight.action(line.action) if line else None
        if isinstance(action, PassTime):
            raise InputError(
                "The rolls made inside Pass time are not kept one by one, so they cannot be "
                "corrected. Undo back to it and pass the time again, or set the wound by hand"
            )
        if line and isinstance(action, Strike) and not (line.roll or line.exchange):
            open_strike(self._window, self._controller, action)
        elif line and action and (roll_id := self._roll_behind(line)):
            self._space.correction_wanted.emit(action.id, roll_id)
        else:
            raise InputError(
                "Pick a hit or a roll in the log first. "
                "Those from before a fight's end stay as they are"
            )

    def _roll_behind(self, line: LogEntry) -> str | None:
        """The roll that a line answers, or that it follows from, as a hit or a death does."""
        fight = self._controller.fight
        if line.roll:
            return line.roll
        if line.exchange:
            place = next(n for n, one in enumerate(fight.log) if one is line)
            before = fight.log[place - 1]
            if before.action == line.action and before.roll and self._is_for_damage(before):
                return before.roll
            raise InputError(
                "That line has no roll of its own. Pick one of the rolls beside it, "
                f"or take it all back with {native('Shift+F8 or Alt+Shift+Z')}"
            )
        if not isinstance(action := fight.action(line.action), AnswerRolls):
            return None
        if sum(one.action == action.id and bool(one.roll) for one in fight.log) != 1:
            raise InputError("Pick the line of the roll itself, or type /reroll")
        return action.answers[0].roll

    def _is_for_damage(self, line: LogEntry) -> bool:
        assert line.roll
        with self._controller.looking_back() as timeline:
            return timeline.roll_answered(line.action, line.roll).roll.kind is RollKind.DAMAGE

    def _latest(self) -> list[LogEntry]:
        """The lines of the latest attack, or the first of the latest hit."""
        fight = self._controller.fight
        if not (action_id := latest_hit_or_attack(fight)):
            return []
        exchange = [line for line in fight.log if line.exchange == action_id]
        return exchange or [line for line in fight.log if line.action == action_id][:1]

    def _to_remove(self) -> str:
        """The id of the hit or the exchange that is picked in the log, or else of the latest."""
        for line in (self._picked() or self._latest())[:1]:
            action = self._controller.fight.action(line.exchange or line.action)
            if action and (line.exchange or isinstance(action, Strike)):
                return action.id
        raise InputError(
            "Pick a hit in the log first, or an attack. "
            "Those from before a fight's end stay as they are"
        )

    def _copy(self) -> None:
        log = self._controller.fight.log
        lines = self._picked() or [next((one for one in reversed(log) if one.steps[1:]), log[-1])]
        said = (text for line in lines for text in (line.text, *line.steps))
        QApplication.clipboard().setText("\n".join(said))

    def _hit_in_words(self) -> str:
        action_id = self._to_remove()
        return next(one.text for one in self._controller.fight.log if one.action == action_id)


def latest_hit_or_attack(fight: Fight) -> str | None:
    actions = (done.action for done in reversed(fight.done))
    return next((one.id for one in actions if isinstance(one, Strike | MakeAttack)), None)
