"""What passing or failing each kind of roll does."""

from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.fight.clock import HALF_A_DAY
from tracker.fight.draft import Draft
from tracker.fight.harm import drain_hp, inflict, lose_fp
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.effect import Restraint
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
    WoundCheck,
    Wounding,
)
from tracker.model.switches import Switches
from tracker.model.term import Source
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Countdown, Crippling
from tracker.rules import checks
from tracker.rules.bleeding import flows
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import can_be_dying
from tracker.rules.injury.interface import InjurySystem, Waking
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


def follow_through(draft: Draft, roll: OwedRoll, check: AnyCheck, outcome: Outcome) -> None:
    who = draft.get(roll.combatant)
    match check:
        case AccumulationCheck():
            if not outcome.success:
                _accumulate(draft, who, check, roll)
        case WoundCheck(kind=RollKind.BLEEDING):
            _bleed(draft, who, check, outcome, roll.id)
        case CripplingCheck():
            draft.put(_after_crippling(who, check.location, outcome, draft.rules, Roller(roll.id)))
        case PainCheck():
            if (pain := check.pain_after(outcome)) >= who.wound(check.location).pain:
                draft.put(who.change_wound(check.location, pain=pain, seconds_in_pain=0))
        case WoundCheck(kind=RollKind.TREAT):
            patient, hp_lost, owed = injury_system(draft.rules).treat(who, check, outcome)
            draft.put_healed(patient)
            drain_hp(draft, who.id, hp_lost, roll.id)
            draft.owe(who.id, owed, roll.id)
        case _ if outcome.success:
            draft.put_healed(_after_success(draft, who, check, outcome))
        case _:
            draft.put(_after_failure(who, check, outcome, draft.rules))


def _after_success(draft: Draft, who: Combatant, check: AnyCheck, outcome: Outcome) -> Combatant:
    system = injury_system(draft.rules)
    match check:
        case RestCheck():
            return system.heal(who, check.hp_regained, None)
        case WoundCheck(kind=RollKind.BANDAGE):
            for place in flows(who, check):
                who = who.change_wound(place, bleeding=None)
            return system.bandaged(who)
        case PlainCheck(kind=RollKind.STUN_RECOVERY):
            if check.score is Source.IQ:
                who = who.without_effects(*who.restrained_by(Restraint.SURPRISED))
            else:
                who = who.losing(Condition.STUNNED)
            # Answered late, the turn that the penalty lasts until has begun already.
            return who if draft.turn == who.id else who.gaining(Condition.RECOVERING_FROM_STUN)
        case PlainCheck(kind=RollKind.WAKING):
            return who.losing(Condition.UNCONSCIOUS)
        case PlainCheck(kind=RollKind.STABILIZE):
            return _stabilized(who, system)
        case PlainCheck(kind=RollKind.SURVIVAL) if outcome.critical and system.mortal_wound_fells:
            return _stabilized(who, system)
    return who


def _stabilized(who: Combatant, system: InjurySystem) -> Combatant:
    stays_down = system.mortal_wound_fells and system.is_mortal(who)
    return (who.gaining(Condition.STABILIZED) if stays_down else who).but(dying=None)


def _after_failure(who: Combatant, check: AnyCheck, outcome: Outcome, rules: Switches) -> Combatant:
    system = injury_system(rules)
    match check:
        case CohesionCheck():
            return who.but(seconds_to_reform=check.seconds_to_reform)
        case PlainCheck(kind=RollKind.DEATH):
            is_near_miss = system.mortal_wound_fells and outcome.margin >= -2
            if who.dying or not (is_near_miss and can_be_dying(who)):
                return who.gaining(Condition.DEAD)
            dying = Countdown(seconds=system.seconds_between_death_rolls(0))
            return who.but(dying=dying).losing(Condition.STABILIZED)
        case PlainCheck(kind=RollKind.WAKING):
            if system.waking(who) is Waking.ON_ONE_LAST_ROLL and can_be_dying(who):
                return who.but(dying=Countdown(seconds=HALF_A_DAY, interval=HALF_A_DAY))
        case PlainCheck(kind=RollKind.KNOCKDOWN):
            if outcome.critical or outcome.margin <= -5:
                return who.gaining(Condition.UNCONSCIOUS)
            return who.gaining(Condition.STUNNED).but(posture=Posture.PRONE)
        case PlainCheck(kind=RollKind.STUN_RECOVERY) if check.score is Source.IQ:
            surprises = who.restrained_by(Restraint.SURPRISED)
            tried = (e.but(tries=e.tries + 1) if e.name in surprises else e for e in who.effects)
            return who.but(effects=tuple(tried))
        case PlainCheck(kind=RollKind.AIM):
            return who.change_tactics(aim=None)
        case PlainCheck(kind=RollKind.BALANCE):
            return who.but(posture=Posture.PRONE)
    return who.gaining(_FAILURE_BRINGS[check.kind]) if check.kind in _FAILURE_BRINGS else who


def _accumulate(draft: Draft, who: Combatant, check: AccumulationCheck, roll: OwedRoll) -> None:
    location, cause = who.sheet.body.find(check.location), roll.cause
    harm = injury_system(draft.rules).worsen(who, location, check.damage_type)
    if harm is None:
        return
    same_hit = [index for index, other in enumerate(draft.rolls) if other.cause == cause]
    draft.rolls = [
        other for other in draft.rolls if other.cause != cause or other.kind in _NOT_FROM_THE_WOUND
    ]
    who = who.but(shocks=[shock for shock in who.shocks if shock.cause != cause])
    hit = roll.wounding or Wounding(location=location.id, basic=0, damage_type=check.damage_type)
    wounding = hit.but(location=location.id)
    inflict(draft, who, settled(who, harm), wounding, cause, at=min(same_hit, default=-1))


def _bleed(draft: Draft, who: Combatant, check: WoundCheck, outcome: Outcome, cause: str) -> None:
    flowing = flows(who, check)
    streak = min(flow.streak for flow in flowing.values()) + 1 if outcome.success else 0
    stops = outcome.success and (outcome.critical or streak >= _SUCCESSES_TO_STOP_BLEEDING)
    for place, flow in flowing.items():
        who = who.change_wound(place, bleeding=None if stops else flow.but(streak=streak))
    draft.put(who)
    if outcome.success:
        return
    loss = injury_system(draft.rules).bleeding_loss(3 if outcome.critical else 1)
    drain_hp(draft, who.id, loss.hp, cause)
    if loss.fp:
        draft.put(who.but(blood_loss=who.blood_loss + loss.fp))
        lose_fp(draft, who.id, loss.fp, cause)
        if who.blood_loss >= 2 * who.sheet.full_fp:
            draft.owe(who.id, [checks.survival_check(who)], cause)


def _after_crippling(
    who: Combatant, place: str, outcome: Outcome, rules: Switches, roller: Roller
) -> Combatant:
    if outcome.success:
        # Healing by nothing, since they may be back at full HP already.
        who = who.change_wound(place, crippling=Crippling.TEMPORARY)
        return injury_system(rules).heal(who, 0, None)
    if outcome.critical and not who.sheet.has(Trait.UNBREAKABLE_BONES):
        return who.change_wound(place, crippling=Crippling.PERMANENT)
    months = roller.roll(Dice.of(1), "months")
    return who.change_wound(place, crippling=Crippling.LASTING, lasting_seconds=months * MONTH)
