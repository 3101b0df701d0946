"""What passing or failing each kind of roll does."""

from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.fight.draft import Draft
from tracker.fight.harm import drain_hp, inflict, lose_fp
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.roll import (
    AccumulationCheck,
    AnyCheck,
    CohesionCheck,
    CripplingCheck,
    Outcome,
    OwedRoll,
    PainCheck,
    PlainCheck,
    RestCheck,
    RollKind,
    WoundCheck,
)
from tracker.model.switches import Switches
from tracker.model.term import Source
from tracker.model.traits import Trait
from tracker.model.wound import Countdown, Crippling
from tracker.rules import checks
from tracker.rules.bleeding import flows
from tracker.rules.injury import injury_system
from tracker.rules.owing import settled
from tracker.text import MONTH

_SUCCESSES_TO_STOP_BLEEDING = 3
# These stand even when accumulation replaces the rest of a hit's rolls.
_NOT_FROM_THE_WOUND = (RollKind.BALANCE, RollKind.COHESION)
_FAILURE_BRINGS = {
    RollKind.CONSCIOUSNESS: Condition.UNCONSCIOUS,
    RollKind.EXHAUSTION: Condition.TOO_TIRED_TO_ACT,
    RollKind.SURVIVAL: Condition.DEAD,
}


def follow_through(draft: Draft, roll: OwedRoll, outcome: Outcome) -> None:
    who, check = draft.get(roll.combatant), roll.check
    match check:
        case AccumulationCheck():
            if not outcome.success:
                _accumulate(draft, who, check, roll.cause)
        case WoundCheck(kind=RollKind.BLEEDING):
            _bleed(draft, who, check, outcome, roll.id)
        case CripplingCheck():
            draft.put(_after_crippling(who, check.location, outcome, draft.rules, Roller(roll.id)))
        case PainCheck():
            worst = max(check.pain_after(outcome), who.wound(check.location).pain)
            draft.put(who.change_wound(check.location, pain=worst))
        case WoundCheck(kind=RollKind.TREAT):
            draft.put(injury_system(draft.rules).treat(who, check, outcome))
        case _ if outcome.success:
            draft.put(_after_success(who, check, draft.rules))
        case _:
            draft.put(_after_failure(who, check, outcome, draft.rules))
    if not outcome.success and check.score is Source.HT and who.sheet.has(Trait.TENUOUS_FORM):
        draft.owe(who.id, [checks.cohesion_check(who, -outcome.margin)], roll.id)


def _after_success(who: Combatant, check: AnyCheck, rules: Switches) -> Combatant:
    match check:
        case RestCheck():
            return injury_system(rules).heal(who, check.hp_regained, None)
        case WoundCheck(kind=RollKind.BANDAGE):
            for place in flows(who, check):
                who = who.change_wound(place, bleeding=None)
        case PlainCheck(kind=RollKind.STUN_RECOVERY):
            return who.losing(Condition.STUNNED)
        case PlainCheck(kind=RollKind.STABILIZE):
            return who.but(dying=None)
    return who


def _after_failure(who: Combatant, check: AnyCheck, outcome: Outcome, rules: Switches) -> Combatant:
    system = injury_system(rules)
    match check:
        case CohesionCheck():
            return who.but(seconds_to_reform=check.seconds_to_reform)
        case PlainCheck(kind=RollKind.DEATH):
            if who.dying or not system.only_wounds_mortally(outcome):
                return who.gaining(Condition.DEAD)
            return who.but(dying=Countdown(seconds=system.seconds_between_death_rolls(0)))
        case PlainCheck(kind=RollKind.KNOCKDOWN):
            if outcome.critical or outcome.margin <= -5:
                return who.gaining(Condition.UNCONSCIOUS)
            return who.gaining(Condition.STUNNED).but(posture=Posture.PRONE)
        case PlainCheck(kind=RollKind.BALANCE):
            return who.but(posture=Posture.PRONE)
    return who.gaining(_FAILURE_BRINGS[check.kind]) if check.kind in _FAILURE_BRINGS else who


def _accumulate(draft: Draft, who: Combatant, check: AccumulationCheck, cause: str) -> None:
    location = who.sheet.body.find(check.location)
    harm = injury_system(draft.rules).worsen(who, location, check.damage_type)
    if harm is None:
        return
    same_hit = [index for index, other in enumerate(draft.rolls) if other.cause == cause]
    draft.rolls = [
        other for other in draft.rolls if other.cause != cause or other.kind in _NOT_FROM_THE_WOUND
    ]
    who = who.but(shocks=[shock for shock in who.shocks if shock.cause != cause])
    inflict(draft, who, location, settled(who, harm), cause, at=min(same_hit, default=-1))


def _bleed(draft: Draft, who: Combatant, check: WoundCheck, outcome: Outcome, cause: str) -> None:
    if not (flowing := flows(who, check)):
        return
    streak = min(flow.streak for flow in flowing.values()) + 1 if outcome.success else 0
    stops = outcome.success and (outcome.critical or streak >= _SUCCESSES_TO_STOP_BLEEDING)
    for place, flow in flowing.items():
        who = who.change_wound(place, bleeding=None if stops else flow.but(streak=streak))
    draft.put(who)
    if outcome.success:
        return
    loss = injury_system(draft.rules).bleeding_loss(3 if outcome.critical else 1)
    drain_hp(draft, who.id, loss.hp, cause)
    if loss.fp and who.sheet.full_fp:
        draft.put(who.but(blood_loss=who.blood_loss + loss.fp))
        lose_fp(draft, who.id, loss.fp, cause)
        if who.blood_loss >= 2 * who.sheet.full_fp:
            draft.owe(who.id, [checks.survival_check(who)], cause)


def _after_crippling(
    who: Combatant, place: str, outcome: Outcome, rules: Switches, roller: Roller
) -> Combatant:
    if who.wound(place).crippling is not Crippling.FRESH:
        return who
    if outcome.success:
        # Healing by nothing, since they may be back at full HP already.
        who = who.change_wound(place, crippling=Crippling.TEMPORARY)
        return injury_system(rules).heal(who, 0, None)
    if outcome.critical and not who.sheet.has(Trait.UNBREAKABLE_BONES):
        return who.change_wound(place, crippling=Crippling.PERMANENT)
    months = roller.roll(Dice.of(1), "months")
    return who.change_wound(place, crippling=Crippling.LASTING, lasting_seconds=months * MONTH)
