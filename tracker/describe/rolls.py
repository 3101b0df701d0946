"""The rolls owed in words: what each is called, and what came of it."""

from typing import NamedTuple

from tracker.describe.terms import basis, pain_name
from tracker.describe.verdict import verdict
from tracker.fight.events import RollSettled
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import (
    AccumulationCheck,
    Check,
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
from tracker.model.term import Source, Term
from tracker.model.wound import Crippling, Wound
from tracker.rules.bleeding import flows
from tracker.rules.injury import injury_system
from tracker.rules.owing import settled
from tracker.rules.scale import severity_name
from tracker.text import MONTH, count


class _Words(NamedTuple):
    name: str
    passed: str = ""
    failed: str = ""


_WORDS = {
    RollKind.ACCUMULATION: _Words("accumulation", "the wound is no worse", "the wound is no worse"),
    RollKind.DEATH: _Words("stay alive", "lives", "dead"),
    RollKind.CONSCIOUSNESS: _Words("stay conscious", "still conscious", "unconscious"),
    RollKind.KNOCKDOWN: _Words("knockdown", "not stunned", "stunned and prone"),
    RollKind.PAIN: _Words("pain"),
    RollKind.BALANCE: _Words("keep balance", "does not fall", "prone"),
    RollKind.COHESION: _Words("hold together", "keeps its form"),
    RollKind.STUN_RECOVERY: _Words("recover from stun", "no longer stunned", "still stunned"),
    RollKind.EXHAUSTION: _Words("act while exhausted", "can act", "too tired to act"),
    RollKind.SURVIVAL: _Words("survive", "lives", "dead"),
    RollKind.BLEEDING: _Words("bleeding"),
    RollKind.CRIPPLING: _Words("crippling"),
    RollKind.REST: _Words("recover HP", failed="no better"),
    RollKind.BANDAGE: _Words("bandage", "the bleeding stops", "still bleeding"),
    RollKind.TREAT: _Words("treatment", failed="no better"),
    RollKind.STABILIZE: _Words("surgery", "stabilized", "still dying"),
}
_BY_A_HELPER = (RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE)


def kind_name(kind: RollKind) -> str:
    return _WORDS[kind].name


def roll_name(check: Check) -> str:
    if isinstance(check, PainCheck):
        return f"resist {pain_name(check.pain)}"
    return kind_name(check.kind)


def roll_title(roll: OwedRoll, who: Combatant) -> str:
    check = roll.check
    if check.location is None or isinstance(check, PainCheck | AccumulationCheck):
        return roll_name(check)
    return f"{roll_name(check)}, {who.sheet.body.find(check.location).name.lower()}"


def roll_line(event: RollSettled, rules: Switches) -> tuple[str, list[str]]:
    """A line for the log, and where the target came from."""
    check, outcome, who = event.roll.check, event.outcome, event.before
    title = roll_title(event.roll, who)
    if outcome is None:
        return f"{who.name}, {title}: waived.", []
    terms = (*check.terms, Term(Source.GM, event.modifier)) if event.modifier else check.terms
    dice = f"{event.total or ''} vs {check.target + event.modifier}".strip()
    verdict = "passes" if outcome.success else "fails"
    if outcome.critical:
        verdict += " critically"
    roller = f"{who.name}’s helper" if check.kind in _BY_A_HELPER else who.name
    result = _particular(event, outcome, rules)
    usual = _WORDS[check.kind].passed if outcome.success else _WORDS[check.kind].failed
    return f"{roller} {verdict} “{title}”, {dice}: {result or usual}.", [basis(terms)]


def _particular(event: RollSettled, outcome: Outcome, rules: Switches) -> str | None:
    """What came of a roll, where passed or failed does not say it."""
    check, before, after = event.roll.check, event.before, event.after
    match check:
        case PainCheck():
            return pain_name(check.pain_after(outcome))
        case AccumulationCheck() if not outcome.success:
            return _worsening(check, before, rules)
        case CohesionCheck() if not outcome.success:
            return f"collapses, and needs {count(check.seconds_to_reform, 'second')} to reform"
        case RestCheck() if outcome.success:
            return f"regains {check.hp_regained} HP"
        case CripplingCheck():
            return _crippling(before.wound(check.location), after.wound(check.location))
        case WoundCheck(kind=RollKind.BLEEDING):
            return _bleeding(check, outcome, before, after)
        case WoundCheck(kind=RollKind.TREAT):
            return _treatment(check, outcome, before, after)
        case PlainCheck(kind=RollKind.DEATH) if not outcome.success and not after.is_dead:
            return "mortally wounded"
        case PlainCheck(kind=RollKind.KNOCKDOWN) if after.is_(Condition.UNCONSCIOUS):
            return "unconscious"
    return None


def _worsening(check: AccumulationCheck, before: Combatant, rules: Switches) -> str | None:
    location = before.sheet.body.find(check.location)
    harm = injury_system(rules).worsen(before, location, check.damage_type)
    if harm is None:
        return None
    return (
        f"the {location.name.lower()} worsens to {verdict(settled(before, harm), location).label}"
    )


def _crippling(before: Wound, after: Wound) -> str:
    if before.crippling is not Crippling.FRESH:
        return "it was settled already"
    return {
        Crippling.TEMPORARY: "crippled until back at full HP",
        Crippling.LASTING: f"crippled for {count(after.lasting_seconds // MONTH, 'month')}",
        Crippling.PERMANENT: "crippled for good",
        None: "it works again",
    }[after.crippling]


def _bleeding(check: WoundCheck, outcome: Outcome, before: Combatant, after: Combatant) -> str:
    if not flows(before, check):
        return "it had stopped already"
    if outcome.success:
        return "no loss" if flows(after, check) else "it stops"
    if hp := after.hp_drained - before.hp_drained:
        return f"loses {hp} HP"
    fp = after.blood_loss - before.blood_loss
    return f"loses {fp} FP to blood loss" if fp else "it has no FP to lose"


def _treatment(
    check: WoundCheck, outcome: Outcome, before: Combatant, after: Combatant
) -> str | None:
    if after == before:
        return "it can no longer be treated"
    if not outcome.success:
        return None
    severity = after.wound(check.location or "").severity
    return "the wound is gone" if severity is None else severity_name(severity)
