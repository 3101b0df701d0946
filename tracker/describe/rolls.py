"""The rolls owed in words: what each is called, and what came of it."""

from typing import NamedTuple

from tracker.describe.called_rolls import called_for_line, called_for_title, dice_and_basis
from tracker.describe.exchange import Told
from tracker.describe.terms import condition_name, pain_name
from tracker.describe.verdict import verdict
from tracker.fight.events import RollSettled
from tracker.model.combatant import Combatant, Condition
from tracker.model.roll import (
    AccumulationCheck,
    AmountRoll,
    AnyRoll,
    CohesionCheck,
    CripplingCheck,
    Outcome,
    OwedRoll,
    PainCheck,
    PlainCheck,
    RestCheck,
    WoundCheck,
)
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.term import Source
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Crippling, Wound
from tracker.rules.bleeding import flows
from tracker.rules.injury import injury_system
from tracker.rules.owing import settled
from tracker.rules.scale import severity_name
from tracker.text import MONTH, count, number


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
    RollKind.EXHAUSTION: _Words("act while exhausted", "can act", "collapses"),
    RollKind.SURVIVAL: _Words("survive", "lives", "dead"),
    RollKind.BLEEDING: _Words("bleeding"),
    RollKind.CRIPPLING: _Words("crippling"),
    RollKind.REST: _Words("recover HP", failed="no better"),
    RollKind.BANDAGE: _Words("bandage"),
    RollKind.TREAT: _Words("treatment"),
    RollKind.STABILIZE: _Words("surgery", "stabilized", "still dying"),
    RollKind.WAKING: _Words("wake up", "wakes", "still unconscious"),
    RollKind.HEALING: _Words("HP from First Aid"),
    RollKind.AIM: _Words("keep the aim", "still aiming", "the Aim is lost"),
    RollKind.ATTACK: _Words("attack"),
    RollKind.DEFENSE: _Words("defense"),
    RollKind.CRITICAL: _Words("critical"),
    RollKind.DAMAGE: _Words("damage"),
    RollKind.FEINT: _Words("feint"),
    RollKind.CHECK: _Words("check"),
    RollKind.CONTEST: _Words("contest"),
    RollKind.SPELL: _Words("spell"),
    RollKind.RESIST: _Words("resist", "it ends", "it takes hold"),
    RollKind.FRAGMENTS: _Words("fragments"),
}
_FOR_A_MACHINE = _WORDS | {
    RollKind.DEATH: _Words("avoid being wrecked", "holds up", "wrecked"),
    RollKind.CONSCIOUSNESS: _Words("keep running", "still running", "disabled"),
}
BY_A_HELPER = (RollKind.BANDAGE, RollKind.TREAT, RollKind.STABILIZE, RollKind.HEALING)


def kind_name(kind: RollKind) -> str:
    return _WORDS[kind].name


def roll_name(check: AnyRoll, sheet: Sheet) -> str:
    if (
        isinstance(check, PlainCheck)
        and check.kind is RollKind.STUN_RECOVERY
        and check.score is Source.IQ
    ):
        return "recover from surprise"
    if isinstance(check, PainCheck):
        return f"resist {pain_name(check.pain)}"
    return called_for_title(check) or _words(check.kind, sheet).name


def what_to_beat(roll: OwedRoll) -> str:
    """The target, or the dice of a roll that has none."""
    check = roll.check
    return f"roll {roll.dice}" if isinstance(check, AmountRoll) else f"vs {number(check.target)}"


def roll_title(roll: OwedRoll, who: Combatant) -> str:
    check = roll.check
    if check.location is None or isinstance(check, PainCheck | AccumulationCheck):
        return roll_name(check, who.sheet)
    return f"{roll_name(check, who.sheet)}, {who.sheet.body.find(check.location).name.lower()}"


def roll_line(event: RollSettled, rules: Switches) -> Told:
    """A line for the log, and where the target came from."""
    check, outcome, who = event.roll.check, event.outcome, event.before
    title = roll_title(event.roll, who)
    if event.roll.is_called_for:
        return called_for_line(event, title)
    roller = f"{who.name}’s helper" if check.kind in BY_A_HELPER else who.name
    if isinstance(check, AmountRoll) and event.total is not None:
        rolled = f"{roller} rolls {number(event.total)} on {check.dice}"
        return Told(f"{rolled} for “{title}”: {_hp_change(event, rules) or 'no better'}.")
    if outcome is None or isinstance(check, AmountRoll):
        return Told(f"{who.name}, {title}: waived.")
    dice, steps = dice_and_basis(event, check)
    verdict = "passes" if outcome.success else "fails"
    if outcome.critical:
        verdict += " critically"
    result = _particular(event, outcome, rules)
    words = _words(check.kind, who.sheet)
    usual = words.passed if outcome.success else words.failed
    return Told(f"{roller} {verdict} “{title}”, {dice}: {result or usual}.", steps)


def _words(kind: RollKind, sheet: Sheet) -> _Words:
    return (_FOR_A_MACHINE if sheet.has(Trait.MACHINE) else _WORDS)[kind]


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
            return _crippling(after.wound(check.location))
        case WoundCheck(kind=RollKind.BLEEDING):
            return _bleeding(check, outcome, before, after)
        case WoundCheck():
            return _first_aid(event, check, outcome, rules)
    return _change_of_state(check.kind, outcome, before, after)


def _change_of_state(
    kind: RollKind, outcome: Outcome, before: Combatant, after: Combatant
) -> str | None:
    if kind is RollKind.DEATH and not outcome.success and not after.is_dead:
        return "mortally wounded"
    if kind is RollKind.KNOCKDOWN and after.is_(Condition.UNCONSCIOUS):
        return condition_name(Condition.UNCONSCIOUS, after.sheet).lower()
    if kind is RollKind.WAKING and after.dying:
        return "dying"
    if kind is RollKind.SURVIVAL and before.dying and not after.dying:
        return "lives, and is stabilized"
    return None


def _hp_change(event: RollSettled, rules: Switches) -> str:
    system = injury_system(rules)
    change = (system.hp_left(event.after) or 0) - (system.hp_left(event.before) or 0)
    return f"{'regains' if change > 0 else 'loses'} {abs(change)} HP" if change else ""


def _worsening(check: AccumulationCheck, before: Combatant, rules: Switches) -> str | None:
    location = before.sheet.body.find(check.location)
    harm = injury_system(rules).worsen(before, location, check.damage_type)
    if harm is None:
        return None
    worse = verdict(settled(before, harm), location, before.sheet)
    return f"the {location.name.lower()} worsens to {worse.label}"


def _crippling(after: Wound) -> str:
    return {
        Crippling.TEMPORARY: "crippled until back at full HP",
        Crippling.LASTING: f"crippled for {count(after.lasting_seconds // MONTH, 'month')}",
        Crippling.PERMANENT: "crippled for good",
        None: "it works again",
    }[after.crippling]


def _bleeding(check: WoundCheck, outcome: Outcome, before: Combatant, after: Combatant) -> str:
    if outcome.success:
        return "no loss" if flows(after, check) else "it stops"
    if hp := after.hp_drained - before.hp_drained:
        return f"loses {hp} HP"
    return f"loses {after.blood_loss - before.blood_loss} FP to blood loss"


def _first_aid(event: RollSettled, check: WoundCheck, outcome: Outcome, rules: Switches) -> str:
    before, after = event.before, event.after
    if check.kind is RollKind.TREAT and after == before:
        return "it can no longer be treated"
    if check.kind is RollKind.TREAT and check.location and outcome.success:
        severity = after.wound(check.location).severity
        return "the wound is gone" if severity is None else severity_name(severity)
    flow = ""
    if flows(before, check):
        flow = "still bleeding" if flows(after, check) else "the bleeding stops"
    said = ", and ".join(filter(None, [flow, _hp_change(event, rules)]))
    return said or ("done" if outcome.success else "no better")
