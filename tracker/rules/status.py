"""What a combatant can do right now: defenses, Move and penalty, derived from their state."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Pain
from tracker.rules.steps import ExplainedNumber, Term
from tracker.rules.systems import injury_system
from tracker.text import capital, signed

Defense = Literal["dodge", "parry", "block"]


class PostureRow(NamedTuple):
    attack: int
    defense: int
    # The share of Move that is left; None is one yard.
    move: Fraction | None


_POSTURES = {
    Posture.STANDING: PostureRow(0, 0, Fraction(1)),
    Posture.CROUCHING: PostureRow(-2, 0, Fraction(2, 3)),
    Posture.KNEELING: PostureRow(-2, -2, Fraction(1, 3)),
    Posture.SITTING: PostureRow(-2, -2, Fraction(0)),
    Posture.CRAWLING: PostureRow(-4, -3, Fraction(1, 3)),
    Posture.PRONE: PostureRow(-4, -3, None),
}
_PAIN_PENALTIES = (0, 1, 2, 4, 6, 6)


def why_out(combatant: Combatant, rules: Switches) -> str | None:
    """Why a combatant takes no turns, if so."""
    for condition in (Condition.DEAD, Condition.UNCONSCIOUS, Condition.DISPERSED, Condition.FLED):
        if combatant.is_(condition):
            return condition.label
    if combatant.part_of and injury_system(rules).is_spent(combatant):
        return "Cannot act"
    return None


def why_helpless(combatant: Combatant, rules: Switches) -> str | None:
    in_agony = injury_system(rules).felt_pain(combatant) == Pain.AGONY
    helpless = in_agony and not combatant.sheet.has(Trait.HIGH_PAIN_THRESHOLD)
    return why_out(combatant, rules) or ("Helpless with Agony" if helpless else None)


def is_very_tired(combatant: Combatant) -> bool:
    return combatant.sheet.full_fp > 0 and 3 * combatant.fp < combatant.sheet.full_fp


def strength(combatant: Combatant) -> int:
    return math.ceil(combatant.sheet.st / 2) if is_very_tired(combatant) else combatant.sheet.st


def defense(combatant: Combatant, rules: Switches, which: Defense) -> ExplainedNumber:
    sheet = combatant.sheet
    base = {"dodge": sheet.basic_dodge, "parry": sheet.parry, "block": sheet.block}[which]
    if base is None:
        return ExplainedNumber(None, (f"The sheet has no {capital(which)}",))
    if reason := why_helpless(combatant, rules):
        return ExplainedNumber(None, (reason,))
    if combatant.is_(Condition.ALL_OUT_ATTACK):
        return ExplainedNumber(None, ("All-Out Attack: no defenses",))
    reflexes = Term("Combat Reflexes", int(sheet.has(Trait.COMBAT_REFLEXES)))
    usual = value = base + reflexes.amount
    reasons = [f"{capital(which)} {base}", *([str(reflexes)] if reflexes.amount else [])]
    if which == "dodge":
        value = _halved(value, combatant, rules, reasons)
    terms = (
        Term(capital(combatant.posture), _POSTURES[combatant.posture].defense),
        Term("Stunned", -4 * combatant.is_(Condition.STUNNED)),
        Term("All-Out Defense", 2 * combatant.is_(Condition(f"all_out_{which}"))),
        Term("Retreat", (3 if which == "dodge" else 1) * combatant.is_(Condition.RETREATING)),
    )
    value += sum(term.amount for term in terms)
    return ExplainedNumber(
        value, (*reasons, *(str(term) for term in terms if term.amount)), value < usual
    )


def move(combatant: Combatant, rules: Switches) -> ExplainedNumber:
    sheet = combatant.sheet
    if reason := why_helpless(combatant, rules):
        return ExplainedNumber(None, (reason,))
    for condition in (Condition.STUNNED, Condition.TOO_TIRED_TO_ACT):
        if combatant.is_(condition):
            return ExplainedNumber(0, (f"{condition.label}: does nothing",), lowered=True)
    usual, reasons = sheet.basic_move, [f"Move {sheet.basic_move}"]
    if sheet.has(Trait.FLYING_SWARM):
        usual = math.floor(2 * sheet.basic_speed)
        reasons = [f"Flying Swarm: twice Basic Speed, {usual}"]
    if sheet.has(Trait.MISTY):
        usual = math.ceil(usual / 2)
        reasons.append(f"Misty: halved to {usual}")
    value = _halved(usual, combatant, rules, reasons)
    if (share := _POSTURES[combatant.posture].move) != 1 and value:
        value = 0 if share == 0 else max(1, math.floor(value * (share or 0)))
        reasons.append(f"{capital(combatant.posture)}: {value}")
    return ExplainedNumber(value, tuple(reasons), value < usual)


def pain_penalty(combatant: Combatant, rules: Switches) -> int:
    sheet, pain = combatant.sheet, injury_system(rules).felt_pain(combatant)
    if combatant.is_(Condition.PAIN_MASTERED) and pain != Pain.AGONY:
        return 0
    if sheet.has(Trait.HIGH_PAIN_THRESHOLD):
        return -(_PAIN_PENALTIES[pain] // 2)
    return -_PAIN_PENALTIES[pain] * (2 if sheet.has(Trait.LOW_PAIN_THRESHOLD) else 1)


def penalty(combatant: Combatant, rules: Switches) -> ExplainedNumber:
    """The penalty to DX and IQ rolls: the worse of shock and pain."""
    if reason := why_helpless(combatant, rules):
        return ExplainedNumber(None, (reason,))
    system = injury_system(rules)
    terms = (
        Term("Shock", system.shock(combatant.sheet, combatant.shocks)),
        Term(f"{Pain(system.felt_pain(combatant)).label} pain", pain_penalty(combatant, rules)),
    )
    reasons = [str(term) for term in terms if term.amount]
    if len(reasons) > 1:
        reasons.append("The worse applies")
    if attack := _POSTURES[combatant.posture].attack:
        reasons.append(f"{capital(combatant.posture)}: attacks are at a further {signed(attack)}")
    value = min(term.amount for term in terms)
    return ExplainedNumber(value, tuple(reasons), value < 0)


def _halved(value: int, combatant: Combatant, rules: Switches, reasons: list[str]) -> int:
    causes = {
        "Reeling": injury_system(rules).is_reeling(combatant),
        "Below a third of FP": is_very_tired(combatant),
    }
    for cause in (cause for cause, holds in causes.items() if holds):
        value = math.ceil(value / 2)
        reasons.append(f"{cause}: halved to {value}")
    return value
