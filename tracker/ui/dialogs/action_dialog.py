"""A dialog whose result is one action."""

from PySide6.QtWidgets import QWidget

from tracker.fight.actions import AnyAction, apply
from tracker.model.encounter import Encounter
from tracker.ui.controller import Controller
from tracker.ui.widgets.dialog import FormDialog


class ActionDialog(FormDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, title: str, verb: str = "OK"
    ) -> None:
        super().__init__(parent, title, verb)
        self.controller = controller

    def action(self) -> AnyAction:
        raise NotImplementedError

    def foreseen(self) -> Encounter:
        return apply(self.controller.encounter, self.action()).after

    def preview(self) -> None:
        # A dry run, so that a refusal shows before the GM presses anything.
        self.foreseen()

    def commit(self) -> None:
        self.controller.submit(self.action())
