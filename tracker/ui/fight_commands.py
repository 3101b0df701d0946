"""The Edit, Fight, Combatant and Rules menus.

Each dialog is imported when it is first opened, so that the window need not wait for them.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tracker.dice import rolling
from tracker.entry.hits import NoDamageYetError
from tracker.errors import InputError
from tracker.fight.answers import AnswerRolls, foes_owe, roll_for_foes
from tracker.fight.care import Aid
from tracker.fight.direct_edits import SetRules, SetState
from tracker.fight.passing_time import PassTime
from tracker.fight.roster import EditSheet, Reattach, Remove, Reorder
from tracker.fight.strike import Strike
from tracker.fight.timeline import Correction
from tracker.fight.turns import EndFight, GiveTurn, NextTurn
from tracker.model.combatant import Combatant, Condition, Maneuver, Posture, SeveredFrom, Side
from tracker.model.encounter import LogEntry
from tracker.model.roll import RollKind
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.rules.injury import injury_system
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
                    lambda: controller.timeline.undo_name),
            Command("redo", "Redo", "Ctrl+Y or Ctrl+Shift+Z", controller.redo,
                    lambda: controller.timeline.redo_name),
            None,
            Command("correct", "Correct the hit or roll…", "F8", self._correct),
            Command("remove_hit", "Remove the hit", "Shift+F8",
                    lambda: controller.submit(Correction(self._past_hit().id, None))),
            Command("copy", "Copy the working", "Ctrl+Shift+C", self._copy,
                    lambda: controller.fight.log),
            None,
        ]

    def fight_menu(self) -> Menu:
        controller, submit = self._controller, self._controller.submit
        def anyone() -> bool:
            return bool(controller.encounter.combatants)

        return [
            Command("next_turn", "Next turn", "F5", lambda: submit(NextTurn()), anyone),
            Command("wait", "Wait", "F6", lambda: submit(NextTurn(wait=True)), whom=self._actor),
            Command("give_turn", "Give the turn to this row", "F7",
                    lambda: submit(GiveTurn(combatant=self._one().id)), whom=self._chosen),
            None,
            Command("hit", "Hit…", "F2 or Ctrl+H", self._hit, whom=self._chosen),
            Command("burst", "Burst…", "Ctrl+Shift+B", self._burst, whom=self._chosen),
            Command("blast", "Blast…", "Ctrl+B", self._blast, anyone),
            Command("roll_for_foes", "Roll all for foes", "Ctrl+R",
                    lambda: submit(roll_for_foes(controller.encounter, rolling.new_seed())),
                    lambda: foes_owe(controller.encounter)),
            None,
            Command("end_fight", "End the fight", "Ctrl+Shift+E",
                    lambda: submit(EndFight()), anyone),
            Command("pass_time", "Pass time…", "Ctrl+T", self._pass_time, anyone),
            Command("triage", "Triage", "Ctrl+Shift+T", self._triage, anyone),
        ]

    def combatant_menu(self) -> Menu:
        controller, chosen = self._controller, self._chosen
        return [
            Command("add", "Add…", "F4", self._add),
            Command("edit_sheet", "Edit sheet…", "Ctrl+E", self._edit_sheet, whom=chosen,
                    short="Sheet"),
            Command("remove", "Remove", "Ctrl+Del",
                    lambda: controller.submit(Remove(combatants=self._ids())), whom=chosen),
            Command("earlier", "Move up", "Ctrl+Up", partial(self._shift, -1), whom=chosen),
            Command("later", "Move down", "Ctrl+Down", partial(self._shift, 1), whom=chosen),
            None,
            Command("conditions", "Conditions…", "Ctrl+K", self._conditions, whom=chosen,
                    short="Conditions"),
            Command("stand", "Stand up", "Ctrl+U", self._stand, whom=chosen),
            Command(Condition.PAIN_MASTERED, "Concentrate on pain", "Ctrl+6", self._concentrate,
                    checked=self._has_concentrated, whom=self._actor),
            self._maneuver("All-Out Attack", "Ctrl+7", Maneuver.ALL_OUT_ATTACK),
            self._maneuver("All-Out Defense (Dodge)", "Ctrl+8", Maneuver.ALL_OUT_DODGE),
            self._toggle("Retreat", "Ctrl+9", Condition.RETREATING),
            None,
            self._aid("Bandage", "Ctrl+1", RollKind.BANDAGE),
            self._aid("Treat", "Ctrl+2", RollKind.TREAT),
            self._aid("Stabilize", "Ctrl+3", RollKind.STABILIZE),
            Command("heal", "Heal…", "Ctrl+4", self._heal, whom=chosen,
                    short="Heal"),
            Command("reattach", "Reattach", "Ctrl+5", self._reattach, self._severed, whom=chosen),
            Command("wound", "Set a wound…", "Ctrl+Shift+W", self.set_wound, whom=chosen),
        ]

    def rules_menu(self) -> Menu:
        controller = self._controller
        return [
            Command("house_rules", "House rules…", "F9", self._house_rules),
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
        from tracker.ui.hit.blast import BlastDialog
        from tracker.ui.hit.burst import BurstDialog
        from tracker.ui.hit.dialog import HitDialog

        window, controller = self._window, self._controller
        dialog: QDialog
        if isinstance(strike, NoDamageYetError):
            dialog = HitDialog(window, controller, strike.target.id, location=strike.location)
        elif len(strike.blows) == 1:
            dialog = HitDialog(window, controller, strike.blows[0].target, strike)
        elif strike.is_blast:
            dialog = BlastDialog(window, controller, strike)
        else:
            dialog = BurstDialog(window, controller, strike.blows[0].target, strike)
        dialog.open()
        return dialog

    def set_wound(self, place: str | None = None) -> None:
        from tracker.ui.dialogs.wound import WoundDialog

        WoundDialog(self._window, self._controller, self._one(), place).open()

    def move_before(self, other: str | None) -> None:
        self._controller.submit(Reorder(combatants=self._ids(), before=other))

    def _hit(self) -> None:
        from tracker.ui.hit.dialog import HitDialog

        HitDialog(self._window, self._controller, self._one().id).open()

    def _burst(self) -> None:
        from tracker.ui.hit.burst import BurstDialog

        BurstDialog(self._window, self._controller, self._one().id).open()

    def _blast(self) -> None:
        from tracker.ui.hit.blast import BlastDialog

        BlastDialog(self._window, self._controller).open()

    def _pass_time(self) -> None:
        from tracker.ui.dialogs.pass_time import PassTimeDialog

        PassTimeDialog(self._window, self._controller).open()

    def _triage(self) -> None:
        from tracker.ui.dialogs.triage import TriageDialog

        TriageDialog(self._window, self._controller).show()

    def _add(self) -> None:
        from tracker.ui.dialogs.add import AddDialog

        AddDialog(self._window, self._controller).open()

    def _conditions(self) -> None:
        from tracker.ui.dialogs.conditions import ConditionsDialog

        ConditionsDialog(self._window, self._controller, self._chosen()).open()

    def _heal(self) -> None:
        from tracker.ui.dialogs.care import HealDialog

        HealDialog(self._window, self._controller, self._chosen()).open()

    def _house_rules(self, start: Switches | None = None) -> None:
        from tracker.ui.dialogs.house_rules import HouseRulesDialog

        HouseRulesDialog(self._window, self._controller, start).open()

    def _one(self) -> Combatant:
        return self._chosen()[0]

    def _ids(self) -> tuple[str, ...]:
        return tuple(who.id for who in self._chosen())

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
            self.open_strike(self._past_hit())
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

    def _edit_sheet(self) -> None:
        from tracker.ui.sheet.dialog import SheetDialog

        who, controller = self._one(), self._controller

        def save(sheet: Sheet, side: Side) -> None:
            controller.submit(EditSheet(combatant=who.id, sheet=sheet, side=side))

        sheet = who.sheet.but(name=who.name)
        SheetDialog(self._window, controller, sheet, who.side, save).open()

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

    def _maneuver(self, label: str, keys: str, maneuver: Maneuver) -> Command:
        def holds() -> bool:
            return any(who.maneuver is maneuver for who in self._actor())

        def run() -> None:
            ids = (self._actor()[0].id,)
            self._controller.submit(
                SetState(combatants=ids, maneuver="none" if holds() else maneuver)
            )

        return Command(maneuver, label, keys, run, checked=holds, whom=self._actor)

    def _has_concentrated(self) -> bool:
        return any(who.is_(Condition.PAIN_MASTERED) for who in self._actor())

    def _concentrate(self) -> None:
        """Its effect outlasts the turn, but it is this turn's maneuver, in place of any other."""
        change, mastered = SetState(combatants=(self._actor()[0].id,)), [Condition.PAIN_MASTERED]
        if self._has_concentrated():
            self._controller.submit(change.but(lose=mastered))
        else:
            self._controller.submit(change.but(gain=mastered, maneuver="none"))

    def _actor(self) -> list[Combatant]:
        encounter = self._controller.encounter
        return [who for who in encounter.combatants if who.id == encounter.turn]

    def _aid(self, label: str, keys: str, aid: Aid) -> Command:
        def run() -> None:
            from tracker.ui.dialogs.care import AidDialog

            AidDialog(self._window, self._controller, self._chosen(), aid).open()

        def applies() -> bool:
            return aid not in injury_system(self._controller.encounter.rules).foreign_rolls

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
