"""The Edit, Fight and Combatant menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.dice.rolling import Cup
from tracker.errors import InputError
from tracker.fight.answers import is_the_gms, roll_for_foes
from tracker.fight.by_hand import SetRules, SetState
from tracker.fight.quick_entry import NoDamageYetError
from tracker.fight.roster import EditSheet, Reattach, Remove, Reorder
from tracker.fight.strike import Strike
from tracker.fight.turns import EndFight, GiveTurn, NextTurn
from tracker.model.combatant import Combatant, Condition, PartOf, Posture, Side
from tracker.model.encounter import LogEntry
from tracker.model.roll import RollKind
from tracker.model.sheet import Sheet
from tracker.rules.systems import injury_system
from tracker.ui import dialog_index as dialogs
from tracker.ui.commands import Command
from tracker.ui.controller import Controller

Menu = list[Command | None]


class FightCommands:
    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        chosen: Callable[[], list[Combatant]],
        log_line: Callable[[], LogEntry | None],
    ) -> None:
        self._window, self._controller = window, controller
        self._chosen, self._log_line = chosen, log_line

    # fmt: off
    def edit_menu(self) -> Menu:
        controller = self._controller
        return [
            Command("undo", "Undo", "Ctrl+Z", controller.undo,
                    lambda: controller.history.undo_name),
            Command("redo", "Redo", "Ctrl+Y or Ctrl+Shift+Z", controller.redo,
                    lambda: controller.history.redo_name),
            None,
            Command("correct", "Correct the hit…", "F8",
                    lambda: self.open_strike(self._past_hit())),
            Command("remove_hit", "Remove the hit", "Shift+F8",
                    lambda: controller.correct(self._past_hit().id, None)),
            Command("copy", "Copy the working", "Ctrl+Shift+C", self._copy,
                    lambda: controller.fight.log),
            None,
        ]

    def fight_menu(self) -> Menu:
        window, controller, submit = self._window, self._controller, self._controller.submit
        anyone, running = lambda: controller.encounter.combatants, lambda: controller.encounter.turn
        return [
            Command("next_turn", "Next turn", "F5", lambda: submit(NextTurn()), anyone),
            Command("wait", "Wait", "F6", lambda: submit(NextTurn(wait=True)), running),
            Command("give_turn", "Give the turn to this row", "F7",
                    lambda: submit(GiveTurn(combatant=self._one().id)), self._chosen),
            None,
            Command("hit", "Hit…", "F2 or Ctrl+H",
                    lambda: dialogs.HitDialog(window, controller, self._one().id).open(),
                    self._chosen),
            Command("burst", "Burst…", "Ctrl+Shift+B",
                    lambda: dialogs.BurstDialog(window, controller, self._one().id).open(),
                    self._chosen),
            Command("blast", "Blast…", "Ctrl+B",
                    lambda: dialogs.BlastDialog(window, controller).open(), anyone),
            Command("roll_for_foes", "Roll all for foes", "Ctrl+R",
                    lambda: submit(roll_for_foes(controller.encounter, Cup())), self._foes_owe),
            None,
            Command("end_fight", "End the fight", "Ctrl+Shift+E",
                    lambda: submit(EndFight()), anyone),
            Command("pass_time", "Pass time…", "Ctrl+T",
                    lambda: dialogs.PassTimeDialog(window, controller).open(), anyone),
            Command("triage", "Triage", "Ctrl+Shift+T",
                    lambda: dialogs.TriageDialog(window, controller).show(), anyone),
        ]

    def combatant_menu(self) -> Menu:
        window, controller, chosen = self._window, self._controller, self._chosen
        return [
            Command("add", "Add…", "F4", lambda: dialogs.AddDialog(window, controller).open()),
            Command("edit_sheet", "Edit sheet…", "Ctrl+E", self._edit_sheet, chosen, short="Sheet"),
            Command("remove", "Remove", "Ctrl+Del",
                    lambda: controller.submit(Remove(combatants=self._ids())), chosen),
            Command("earlier", "Move up", "Ctrl+Up", partial(self._shift, -1), chosen),
            Command("later", "Move down", "Ctrl+Down", partial(self._shift, 1), chosen),
            None,
            Command("conditions", "Conditions…", "Ctrl+K",
                    lambda: dialogs.ConditionsDialog(window, controller, chosen()).open(), chosen,
                    short="Conditions"),
            Command("stand", "Stand up", "Ctrl+U", self._stand, chosen),
            self._toggle("Concentrate on pain", "Ctrl+6", Condition.PAIN_MASTERED),
            self._toggle("All-Out Attack", "Ctrl+7", Condition.ALL_OUT_ATTACK),
            self._toggle("All-Out Defense (Dodge)", "Ctrl+8", Condition.ALL_OUT_DODGE),
            self._toggle("Retreat", "Ctrl+9", Condition.RETREATING),
            None,
            self._aid("Bandage", "Ctrl+1", RollKind.BANDAGE),
            self._aid("Treat", "Ctrl+2", RollKind.TREAT),
            self._aid("Stabilize", "Ctrl+3", RollKind.STABILIZE),
            Command("heal", "Heal…", "Ctrl+4",
                    lambda: dialogs.HealDialog(window, controller, self._one()).open(), chosen,
                    short="Heal"),
            Command("reattach", "Reattach", "Ctrl+5", self._reattach, self._severed),
            Command("wound", "Set a wound…", "Ctrl+Shift+W", self.set_wound, chosen),
        ]

    def rules_menu(self) -> Menu:
        controller = self._controller
        return [
            Command("house_rules", "House rules…", "F9",
                    lambda: dialogs.HouseRulesDialog(self._window, controller).open()),
            None,
            Command("hit_points", "Hit points in place of Conditional Injury", "Ctrl+F9",
                    self._switch_injury,
                    checked=lambda: controller.encounter.rules.injury == "hit_points"),
            Command("edge_protection", "Edge Protection", "Shift+F9", self._switch_ep,
                    checked=lambda: controller.encounter.rules.uses_ep),
            None,
            Command("compare", "Compare…", "Ctrl+Shift+M", self._compare),
        ]
    # fmt: on

    def open_strike(self, strike: Strike | NoDamageYetError) -> QDialog:
        window, controller = self._window, self._controller
        dialog: QDialog
        if isinstance(strike, NoDamageYetError):
            dialog = dialogs.HitDialog(
                window, controller, strike.target.id, location=strike.location
            )
        elif len(strike.blows) == 1:
            dialog = dialogs.HitDialog(window, controller, strike.blows[0].target, strike)
        elif strike.is_blast:
            dialog = dialogs.BlastDialog(window, controller, strike)
        else:
            dialog = dialogs.BurstDialog(window, controller, strike.blows[0].target, strike)
        dialog.open()
        return dialog

    def set_wound(self, place: str | None = None) -> None:
        dialogs.WoundDialog(self._window, self._controller, self._one(), place).open()

    def move_before(self, other: str | None) -> None:
        self._controller.submit(Reorder(combatants=self._ids(), before=other))

    def _one(self) -> Combatant:
        return self._chosen()[0]

    def _ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._chosen())

    def _foes_owe(self) -> bool:
        encounter = self._controller.encounter
        return any(is_the_gms(encounter.find(roll.combatant)) for roll in encounter.rolls)

    def _past_hit(self) -> Strike:
        """The hit on the picked line of the log, or else the latest."""
        fight, line = self._controller.fight, self._log_line()
        if found := fight.strike(line.action) if line else fight.latest_strike():
            return found
        raise InputError(
            "Pick a hit in the log first. Hits from before a fight's end stay as they are"
        )

    def _copy(self) -> None:
        log = self._controller.fight.log
        entry = self._log_line() or next((one for one in reversed(log) if one.working[1:]), log[-1])
        QApplication.clipboard().setText("\n".join([entry.text, *entry.working]))

    def _edit_sheet(self) -> None:
        who, controller = self._one(), self._controller

        def save(sheet: Sheet, side: Side) -> None:
            controller.submit(EditSheet(combatant=who.id, sheet=sheet, side=side))

        sheet = who.sheet.but(name=who.name)
        dialogs.SheetDialog(self._window, controller, sheet, who.side, save).open()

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

        return Command(condition, label, keys, run, self._chosen, holds)

    def _aid(self, label: str, keys: str, aid: RollKind) -> Command:
        def run() -> None:
            dialogs.AidDialog(self._window, self._controller, self._one(), aid).open()

        def applies() -> bool:
            foreign = injury_system(self._controller.encounter.rules).foreign_rolls
            return bool(self._chosen()) and aid not in foreign

        return Command(aid, f"{label}…", keys, run, applies, short=label)

    def _severed(self) -> PartOf | None:
        """The picked row if it is a part, or else its first missing part."""
        for who in self._chosen():
            missing = (location.id for location, wound in who.wounded() if wound.severed)
            if part := who.part_of or next(
                (PartOf(owner=who.id, location=one) for one in missing), None
            ):
                return part
        return None

    def _reattach(self) -> None:
        if part := self._severed():
            self._controller.submit(Reattach(owner=part.owner, location=part.location))

    def _compare(self) -> None:
        dialogs.ComparisonDialog(
            self._window, self._controller, next(iter(self._chosen()), None)
        ).show()

    def _switch_injury(self) -> None:
        encounter = self._controller.encounter
        other = "hit_points" if encounter.rules.injury == "conditional" else "conditional"
        rules = encounter.rules.but(injury=other)
        if any(who.wounds for who in encounter.combatants):
            # The dialog says beforehand what becomes of the wounds.
            dialogs.HouseRulesDialog(self._window, self._controller, rules).open()
        else:
            self._controller.submit(SetRules(rules=rules))

    def _switch_ep(self) -> None:
        rules = self._controller.encounter.rules
        self._controller.submit(
            SetRules(rules=rules.but(edge_protection="off" if rules.uses_ep else "full"))
        )
