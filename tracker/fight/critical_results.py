"""Applying what a `critical` roll comes to."""

from tracker.fight.draft import Draft
from tracker.fight.exchange import owe_damage
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, Posture
from tracker.model.roll import CriticalRoll
from tracker.model.tactics import Mishap
from tracker.rules.armament import dropping_all, weapon_in_hand, with_mishap
from tracker.rules.criticals import CriticalResult, hit_result, miss_result
from tracker.rules.effects import ARM_OUT, LOSES_TURN, OFF_BALANCE

_MISHAPS = {
    CriticalResult.BREAKS: Mishap.BROKEN,
    CriticalResult.DROPPED: Mishap.DROPPED,
    CriticalResult.UNREADY: Mishap.UNREADY,
}
_EFFECTS = {
    CriticalResult.OFF_BALANCE: OFF_BALANCE,
    CriticalResult.ARM_OUT: ARM_OUT,
    CriticalResult.LOSES_TURN: LOSES_TURN,
}
_NEXT_STAGES = {CriticalResult.ROLL_AGAIN: "again", CriticalResult.ROLL_FOR_BREAKAGE: "breakage"}


def after_critical(draft: Draft, who_id: str, roll: CriticalRoll, rolled: int) -> CriticalResult:
    exchange = roll.exchange
    if roll.stage == "hit":
        target = draft.get(exchange.target)
        result = hit_result(target, exchange.places[0], rolled)
        if result is CriticalResult.LOSES_TURN and draft.turn == target.id:
            # The end of the turn that is under way counts off the first second.
            draft.put(target.with_effect(LOSES_TURN.but(seconds=2)))
        else:
            draft.put(_befallen(target, result, weapon_in_hand(target)))
        owe_damage(draft, exchange, result)
        return result
    who = draft.get(who_id)
    result = miss_result(who, roll, rolled)
    draft.put(_befallen(who, result, roll.weapon))
    if stage := _NEXT_STAGES.get(result):
        draft.owe(who_id, [roll.but(stage=stage)], f"{exchange.id}.{stage}", at=0)
    return result


def _befallen(who: Combatant, result: CriticalResult, weapon: Attack | None) -> Combatant:
    match result:
        case CriticalResult.FALLS:
            return who.but(posture=Posture.PRONE)
        case CriticalResult.DROPS_ALL:
            return dropping_all(who)
        case CriticalResult.DROPS_A_WEAPON if weapon:
            return with_mishap(who, weapon.weapon, Mishap.DROPPED)
        case _ if result in _MISHAPS and weapon:
            return with_mishap(who, weapon.weapon, _MISHAPS[result])
        case _ if result in _EFFECTS:
            return who.with_effect(_EFFECTS[result])
    return who
