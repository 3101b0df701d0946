"""The Combatant menu.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.fight.care import Aid
from tracker.fight.direct_edits import SetState
from tracker.fight.roster import Reattach, Remove, Reorder
from tracker.model.combatant import Combatant, Posture, SeveredFrom
from tracker.model.conditions import Condition, Group
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.ui.commands import Command, Menu
from tracker.ui.controller import Controller


class CombatantCommands:
    def __init__(
        self, window: QWidget, controller: Controller, chosen: Callable[[], list[Combatant]]
    ) -> None:
        self._window, self._controller, self._chosen = window, controller, chosen

    # fmt: off
    def menu(self) -> Menu:
        controller, chosen = self._controller, self._chosen
        return [
            Command("add", "Add…", "F4 or Ctrl+F", self._add),
            Command("edit_sheet", "Edit sheet…", "Ctrl+E", self._edit_sheet, whom=chosen,
                    short="Sheet"),
            Command("remove", "Remove", "Ctrl+Del or Alt+Shift+X",
                    lambda: controller.submit(Remove(combatants=self._ids())), whom=chosen),
            Command("earlier", "Move up", "Ctrl+Up", partial(self._shift, -1), whom=chosen),
            Command("later", "Move down", "Ctrl+Down", partial(self._shift, 1), whom=chosen),
            None,
            Command("conditions", "Conditions…", "Ctrl+K", self._conditions, whom=chosen,
                    short="Conditions"),
            Command("stand", "Stand up", "Ctrl+U", self._stand, whom=chosen),
            Command(Condition.PAIN_MASTERED, "Concentrate on pain", "Ctrl+6", self._concentrate,
                    checked=self._has_concentrated, whom=controller.acting),
            self._maneuver("All-Out Attack", "Ctrl+7", Condition.ALL_OUT_ATTACK),
            self._maneuver("Move and Attack", "Ctrl+Shift+7", Condition.MOVE_AND_ATTACK),
            self._maneuver("All-Out Defense (Dodge)", "Ctrl+8", Condition.ALL_OUT_DODGE),
            self._maneuver("Do Nothing", "Ctrl+Shift+8", Condition.DO_NOTHING),
            self._toggle("Retreat", "Ctrl+9", Condition.RETREATING),
            None,
            self._aid("Bandage", "Ctrl+1", RollKind.BANDAGE),
            self._aid("Treat", "Ctrl+2", RollKind.TREAT),
            self._aid("Stabilize", "Ctrl+3", RollKind.STABILIZE),
            Command("heal", "Heal…", "Ctrl+4", self._heal, whom=chosen,
                    short="Heal"),
            Command("repair", "Repair…", "Ctrl+0", self._repair, self._can_repair, whom=chosen,
                    short="Repair"),
            Command("reattach", "Reattach", "Ctrl+5", self._reattach, self._severed, whom=chosen),
            Command("wound", "Set a wound…", "Ctrl+Shift+W", self.set_wound, whom=chosen),
        ]
    # fmt: on

    def set_wound(self, place: str | None = None) -> None:
        from tracker.ui.dialogs.wound import WoundDialog

        WoundDialog(self._window, self._controller, self._one(), place).open()

    def move_before(self, other: str | None) -> None:
        self._controller.submit(Reorder(combatants=self._ids(), before=other))

    def _add(self) -> None:
        from tracker.ui.dialogs.add import AddDialog

        AddDialog(self._window, self._controller).open()

    def _conditions(self) -> None:
        from tracker.ui.dialogs.conditions import ConditionsDialog

        ConditionsDialog(self._window, self._controller, self._chosen()).open()

    def _heal(self) -> None:
        from tracker.ui.dialogs.care import HealDialog

        HealDialog(self._window, self._controller, self._chosen()).open()

    def _repair(self) -> None:
        from tracker.ui.dialogs.care import RepairDialog

        RepairDialog(self._window, self._controller, self._chosen()).open()

    def _can_repair(self) -> bool:
        return any(who.sheet.has(Trait.MACHINE) or who.wear for who in self._chosen())

    def _one(self) -> Combatant:
        return self._chosen()[0]

    def _ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._chosen())

    def _edit_sheet(self) -> None:
        from tracker.ui.edit_together import edit_sheets

        edit_sheets(self._window, self._controller, self._chosen())

    def _shift(self, rows: int) -> None:
        order, ids = [who.id for who in self._controller.encounter.combatants], self._ids()
        others = [one for one in order if one not in ids]
        self.move_before(next(iter(others[max(0, order.index(ids[0]) + rows) :]), None))

    def _stand(self) -> None:
        self._controller.submit(SetState(combatants=self._ids(), posture=Posture.STANDING))

    def _toggle(self, label: str, keys: str, condition: Condition) -> Command:
        def holds() -> bool:
            return bool(self._chosen()) and all(who.is_(condition) for who in self._chosen())

        def run() -> None:
            change = SetState(combatants=self._ids())
            self._controller.submit(change.but(**{"lose" if holds() else "gain": [condition]}))

        return Command(condition, label, keys, run, checked=holds, whom=self._chosen)

    def _maneuver(self, label: str, keys: str, maneuver: Condition) -> Command:
        def holds() -> bool:
            return any(who.is_(maneuver) for who in self._controller.acting())

        def run() -> None:
            ids = (self._controller.acting()[0].id,)
            self._controller.submit(
                SetState(combatants=ids).but(**{"lose" if holds() else "gain": [maneuver]})
            )

        return Command(maneuver, label, keys, run, checked=holds, whom=self._controller.acting)

    def _has_concentrated(self) -> bool:
        return any(who.is_(Condition.PAIN_MASTERED) for who in self._controller.acting())

    def _concentrate(self) -> None:
        """Its effect outlasts the turn, but it is this turn's maneuver, in place of any other."""
        change, mastered = (
            SetState(combatants=(self._controller.acting()[0].id,)),
            [Condition.PAIN_MASTERED],
        )
        if self._has_concentrated():
            self._controller.submit(change.but(lose=mastered))
        else:
            self._controller.submit(
                change.but(
                    gain=mastered,
                    lose=[one for one in Condition if one.rule.group is Group.MANEUVER],
                )
            )

    def _aid(self, label: str, keys: str, aid: Aid) -> Command:
        def run() -> None:
            from tracker.ui.dialogs.care import AidDialog

            AidDialog(self._window, self._controller, self._chosen(), aid).open()

        def applies() -> bool:
            return not all(who.sheet.has(Trait.MACHINE) for who in self._chosen())

        return Command(aid, f"{label}…", keys, run, applies, short=label, whom=self._chosen)

    def _severed(self) -> SeveredFrom | None:
        """The picked row if it is a part, or else its first missing part."""
        for who in self._chosen():
            missing = (location.id for location, wound in who.wounded() if wound.severed)
            if part := who.part_of or next(
                (SeveredFrom(owner=who.id, location=one) for one in missing), None
            ):
                return part
        return None

    def _reattach(self) -> None:
        if part := self._severed():
            self._controller.submit(Reattach(owner=part.owner, location=part.location))
