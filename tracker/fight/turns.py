"""Turns and rounds, from the first to the end of the fight."""

from typing import Literal

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.clock import elapse
from tracker.fight.table import Table
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import Check, RollKind
from tracker.model.wound import Crippling, Pain
from tracker.rules import checks
from tracker.rules.recovery import recovery
from tracker.rules.status import why_out
from tracker.rules.systems import injury_system

UNTIL_NEXT_TURN = (
    Condition.ALL_OUT_ATTACK,
    Condition.ALL_OUT_DODGE,
    Condition.ALL_OUT_PARRY,
    Condition.ALL_OUT_BLOCK,
    Condition.RETREATING,
    Condition.WAITING,
    Condition.TOO_TIRED_TO_ACT,
)
_MOOT_AFTER_THE_FIGHT = (RollKind.PAIN, RollKind.STUN_RECOVERY, RollKind.EXHAUSTION)


class NextTurn(Action):
    kind: Literal["next_turn"] = "next_turn"
    # Whoever was acting takes the Wait maneuver.
    wait: bool = False

    def apply(self, table: Table) -> str:
        if all(why_out(one, table.rules) for one in table.combatants.values()):
            raise InputError("Nobody in the encounter can take a turn")
        if self.wait:
            if table.turn is None:
                raise InputError("It is nobody's turn yet, so nobody can wait")
            table.put(table.get(table.turn).gaining(Condition.WAITING))
            table.say(f"{table.get(table.turn).name} waits.")
        pass_turn(table)
        return "wait" if self.wait else "next turn"


class GiveTurn(Action):
    """Move the turn marker, and nothing else: no turn ends or begins."""

    kind: Literal["give_turn"] = "give_turn"
    combatant: str

    def apply(self, table: Table) -> str:
        table.turn, table.round = table.get(self.combatant).id, max(1, table.round)
        return f"turn given to {table.get(self.combatant).name}"


class EndFight(Action):
    kind: Literal["end_fight"] = "end_fight"

    def apply(self, table: Table) -> str:
        table.say("The fight ends.")
        table.round, table.turn = 0, None
        table.rolls = [roll for roll in table.rolls if roll.kind not in _MOOT_AFTER_THE_FIGHT]
        for who in list(table.combatants.values()):
            table.put(after_the_fight(who))
            if recovery(table.rules).counts_hp:
                crippled = [
                    checks.ht_check(RollKind.CRIPPLING, who.sheet, location=location.id)
                    for location, wound in who.wounded()
                    if wound.crippling is Crippling.FRESH
                ]
                _owe_once(table, who.id, crippled)
        return "end of the fight"


def after_the_fight(who: Combatant) -> Combatant:
    """Without the maneuver, stun, pain and shock, which end with the fight."""
    for place in who.wounds:
        who = who.change_wound(place, pain=Pain.NONE)
    return who.losing(*UNTIL_NEXT_TURN, Condition.STUNNED, Condition.PAIN_MASTERED).but(shocks=())


def pass_turn(table: Table) -> None:
    """End the turn and begin the next. Time passes for those who are skipped, too."""
    order = list(table.combatants)
    index = -1 if table.turn is None else order.index(table.turn)
    if table.turn is not None:
        _end_turn(table, table.turn)
    if table.round == 0:
        table.round = 1
        table.say("The fight begins.")
    table.turn = None
    for _ in order:
        index += 1
        if index == len(order):
            index, table.round, table.clock = 0, table.round + 1, table.clock + 1
        _begin_turn(table, order[index])
        if not why_out(table.get(order[index]), table.rules):
            table.turn = order[index]
            return
        _end_turn(table, order[index])


def _begin_turn(table: Table, combatant_id: str) -> None:
    who = table.get(combatant_id).losing(*UNTIL_NEXT_TURN)
    if who.shocks:
        who = who.but(shocks=[shock.but(ending=True) for shock in who.shocks])
    table.put(who)
    elapse(table, combatant_id, 1, resting=False, cause=f"{table.action_id}.time")
    who = table.get(combatant_id)
    if not why_out(who, table.rules):
        due = injury_system(table.rules).turn_checks(who)
        if who.sheet.full_fp and who.fp <= 0:
            due.append(checks.will_check(RollKind.EXHAUSTION, who.sheet))
        _owe_once(table, combatant_id, due)


def _end_turn(table: Table, combatant_id: str) -> None:
    who = table.get(combatant_id)
    if who.shocks:
        table.put(who.but(shocks=[shock for shock in who.shocks if not shock.ending]))
    if who.is_(Condition.STUNNED) and not why_out(who, table.rules):
        _owe_once(table, combatant_id, [checks.ht_check(RollKind.STUN_RECOVERY, who.sheet)])


def _owe_once(table: Table, combatant_id: str, due: list[Check]) -> None:
    """A roll that went unanswered last turn gives way to this turn's, and does not pile up."""
    renewed = {(combatant_id, check.kind, check.location) for check in due}
    table.rolls = [r for r in table.rolls if (r.combatant, r.kind, r.location) not in renewed]
    table.owe(combatant_id, due, table.action_id)
