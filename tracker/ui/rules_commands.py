"""The Rules menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.fight.direct_edits import SetRules
from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller


class RulesCommands:
    def __init__(
        self, window: QWidget, controller: Controller, chosen: Callable[[], list[Combatant]]
    ) -> None:
        self._window, self._controller, self._chosen = window, controller, chosen

    # fmt: off
    def menu(self) -> Menu:
        controller = self._controller
        return [
            Command("house_rules", "House rules…", "F9 or Ctrl+,", self._house_rules),
            None,
            Command("hit_points", "Hit points in place of Conditional Injury",
                    "Ctrl+F9 or Alt+Shift+H", self._switch_injury,
                    checked=lambda: controller.encounter.rules.injury == "hit_points"),
            Command("edge_protection", "Edge Protection", "Shift+F9 or Alt+Shift+E",
                    self._switch_ep, checked=lambda: controller.encounter.rules.uses_ep),
            None,
            Command("compare", "Compare…", "Ctrl+Shift+M", self._compare),
        ]
    # fmt: on

    def _house_rules(self, start: Switches | None = None) -> None:
        from tracker.ui.dialogs.house_rules import HouseRulesDialog

        HouseRulesDialog(self._window, self._controller, start).open()

    def _compare(self) -> None:
        from tracker.ui.odds.comparison import ComparisonDialog

        ComparisonDialog(self._window, self._controller, next(iter(self._chosen()), None)).show()

    def _switch_injury(self) -> None:
        encounter = self._controller.encounter
        other = "hit_points" if encounter.rules.injury == "conditional" else "conditional"
        rules = encounter.rules.but(injury=other)
        if any(who.wounds for who in encounter.combatants):
            # The dialog says beforehand what becomes of the wounds.
            self._house_rules(rules)
        else:
            self._controller.submit(SetRules(rules=rules))

    def _switch_ep(self) -> None:
        rules = self._controller.encounter.rules
        self._controller.submit(
            SetRules(rules=rules.but(edge_protection="off" if rules.uses_ep else "full"))
        )
