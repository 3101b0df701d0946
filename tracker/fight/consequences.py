"""What passing or failing each kind of roll does. Each function returns it in words."""

from collections.abc import Callable

from tracker.describe import hit_report
from tracker.dice.damage import DamageType
from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.fight.draft import Draft
from tracker.fight.harm import drain_hp, inflict, lose_fp
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.roll import OwedRoll, RollKind
from tracker.model.traits import Trait
from tracker.model.wound import Countdown, Crippling, Pain
from tracker.rules import checks
from tracker.rules.checks import Outcome
from tracker.rules.conditional import ConditionalInjury, with_severity
from tracker.rules.hit import settled
from tracker.rules.recovery import WORST_TREATABLE, ConditionalRecovery, recovery
from tracker.rules.scale import severity_name
from tracker.text import DAY, count

Consequence = Callable[[Draft, Combatant, OwedRoll, Outcome], str]

_SUCCESSES_TO_STOP_BLEEDING = 3
_MONTH = 30 * DAY
# These stand even when accumulation replaces the rest of a hit's rolls.
_NOT_FROM_THE_WOUND = (RollKind.BALANCE, RollKind.COHESION)


def follow_through(draft: Draft, roll: OwedRoll, outcome: Outcome) -> str:
    said = _CONSEQUENCES[roll.kind](draft, draft.get(roll.combatant), roll, outcome)
    sheet = draft.get(roll.combatant).sheet
    if not outcome.success and roll.basis.startswith("HT") and sheet.has(Trait.TENUOUS_FORM):
        check = checks.will_check(RollKind.COHESION, sheet, outcome.missed_by or 1)
        draft.owe(roll.combatant, [check], roll.id)
    return said


def _gains_on_failure(condition: Condition, passed: str) -> Consequence:
    def consequence(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
        if outcome.success:
            return passed
        draft.put(who.gaining(condition))
        return condition.label.lower()

    return consequence


def _accumulation(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    location = who.sheet.body.find(roll.location or "")
    kind = roll.damage_type or DamageType.CRUSHING
    harm = None if outcome.success else ConditionalInjury(draft.rules).worsen(who, location, kind)
    if harm is None:
        return "the wound is no worse"
    harm = settled(who, harm)
    same_hit = [index for index, other in enumerate(draft.rolls) if other.cause == roll.cause]
    draft.rolls = [
        other
        for other in draft.rolls
        if other.cause != roll.cause or other.kind in _NOT_FROM_THE_WOUND
    ]
    who = who.but(shocks=[shock for shock in who.shocks if shock.cause != roll.cause])
    inflict(draft, who, location, harm, roll.cause, at=min(same_hit, default=-1))
    return f"the {location.name.lower()} worsens to {hit_report.verdict(harm, location).label}"


def _death(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if outcome.success:
        return "lives"
    care = recovery(draft.rules)
    if care.counts_hp and outcome.missed_by in (1, 2) and not who.dying:
        draft.put(who.but(dying=Countdown(seconds=care.seconds_between_death_rolls(0))))
        return "mortally wounded"
    draft.put(who.gaining(Condition.DEAD))
    return "dead"


def _knockdown(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if outcome.success:
        return "not stunned"
    if outcome.critical or (outcome.missed_by or 0) >= 5:
        draft.put(who.gaining(Condition.UNCONSCIOUS))
        return "unconscious"
    draft.put(who.gaining(Condition.STUNNED).but(posture=Posture.PRONE))
    return "stunned and prone"


def _pain(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    place, pain = roll.location or "", Pain(roll.stake - outcome.success)
    draft.put(who.change_wound(place, pain=max(pain, who.wound(place).pain)))
    return checks.pain_name(pain)


def _balance(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if outcome.success:
        return "does not fall"
    draft.put(who.but(posture=Posture.PRONE))
    return "prone"


def _cohesion(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if outcome.success:
        return "keeps its form"
    draft.put(who.but(seconds_to_reform=roll.stake))
    return f"collapses, and needs {count(roll.stake, 'second')} to reform"


def _stun_recovery(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if not outcome.success:
        return "still stunned"
    draft.put(who.losing(Condition.STUNNED))
    return "no longer stunned"


def _bleeding(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    flows = _flows(who, roll)
    if not flows:
        return "it had stopped already"
    streak = min(flow.streak for flow in flows.values()) + 1 if outcome.success else 0
    stops = outcome.success and (outcome.critical or streak >= _SUCCESSES_TO_STOP_BLEEDING)
    for place, flow in flows.items():
        who = who.change_wound(place, bleeding=None if stops else flow.but(streak=streak))
    draft.put(who)
    if outcome.success:
        return "it stops" if stops else "no loss"
    loss, cause = 3 if outcome.critical else 1, roll.id
    if recovery(draft.rules).counts_hp:
        drain_hp(draft, who.id, loss, cause)
        return f"loses {loss} HP"
    if not who.sheet.full_fp:
        return "it has no FP to lose"
    draft.put(who.but(blood_loss=who.blood_loss + loss))
    lose_fp(draft, who.id, loss, cause)
    if who.blood_loss >= 2 * who.sheet.full_fp:
        draft.owe(who.id, [checks.ht_check(RollKind.SURVIVAL, who.sheet)], cause)
    return f"loses {loss} FP to blood loss"


def _crippling(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    place = roll.location or ""
    if who.wound(place).crippling is not Crippling.FRESH:
        return "it was settled already"
    if outcome.success:
        # Healing by nothing, since they may be back at full HP already.
        who = who.change_wound(place, crippling=Crippling.TEMPORARY)
        draft.put(who := recovery(draft.rules).heal(who, 0, None))
        return "crippled until back at full HP" if who.wound(place).crippling else "it works again"
    if outcome.critical and not who.sheet.has(Trait.UNBREAKABLE_BONES):
        draft.put(who.change_wound(place, crippling=Crippling.PERMANENT))
        return "crippled for good"
    months = Roller(roll.id).roll(Dice.of(1), "months")
    draft.put(who.change_wound(place, crippling=Crippling.LASTING, lasting_seconds=months * _MONTH))
    return f"crippled for {count(months, 'month')}"


def _rest(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if not outcome.success:
        return "no better"
    draft.put(recovery(draft.rules).heal(who, roll.stake, None))
    return f"regains {roll.stake} HP"


def _bandage(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if not outcome.success:
        return "still bleeding"
    for place in _flows(who, roll):
        who = who.change_wound(place, bleeding=None)
    draft.put(who)
    return "the bleeding stops"


def _treat(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    location = who.sheet.body.find(roll.location or "")
    wound = who.wound(location.id)
    if wound.severity is None or wound.severity > WORST_TREATABLE or wound.treated:
        return "it can no longer be treated"
    wound = wound.but(treated=True)
    if not outcome.success:
        draft.put(who.with_wound(location.id, wound))
        return "no better"
    wound = with_severity(wound, (wound.severity or 0) - 1)
    draft.put(ConditionalRecovery(draft.rules).set_severity(who, location, wound))
    return "the wound is gone" if wound.severity is None else severity_name(wound.severity)


def _stabilize(draft: Draft, who: Combatant, roll: OwedRoll, outcome: Outcome) -> str:
    if not outcome.success:
        return "still dying"
    draft.put(who.but(dying=None))
    return "stabilized"


def _flows(who: Combatant, roll: OwedRoll) -> dict[str, Countdown]:
    return {
        place: wound.bleeding
        for place, wound in who.wounds.items()
        if wound.bleeding and roll.location in (None, place)
    }


_CONSEQUENCES: dict[RollKind, Consequence] = {
    RollKind.ACCUMULATION: _accumulation,
    RollKind.DEATH: _death,
    RollKind.CONSCIOUSNESS: _gains_on_failure(Condition.UNCONSCIOUS, "still conscious"),
    RollKind.KNOCKDOWN: _knockdown,
    RollKind.PAIN: _pain,
    RollKind.BALANCE: _balance,
    RollKind.COHESION: _cohesion,
    RollKind.STUN_RECOVERY: _stun_recovery,
    RollKind.EXHAUSTION: _gains_on_failure(Condition.TOO_TIRED_TO_ACT, "can act"),
    RollKind.SURVIVAL: _gains_on_failure(Condition.DEAD, "lives"),
    RollKind.BLEEDING: _bleeding,
    RollKind.CRIPPLING: _crippling,
    RollKind.REST: _rest,
    RollKind.BANDAGE: _bandage,
    RollKind.TREAT: _treat,
    RollKind.STABILIZE: _stabilize,
}
