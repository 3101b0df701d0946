"""Which rolls a combatant can owe."""

from collections.abc import Iterable
from dataclasses import replace

from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.effect import Restraint
from tracker.model.roll import (
    AccumulationCheck,
    AnyRoll,
    CripplingCheck,
    PainCheck,
    PlainCheck,
    ResistCheck,
    RollKind,
    WoundCheck,
)
from tracker.model.term import Source
from tracker.model.traits import Trait
from tracker.model.wound import Crippling
from tracker.rules.bleeding import flows
from tracker.rules.injury.harm import Harm

# What someone who is not conscious still rolls for.
_BODILY_ROLLS = (
    RollKind.ACCUMULATION,
    RollKind.DEATH,
    RollKind.SURVIVAL,
    RollKind.BLEEDING,
    RollKind.CRIPPLING,
    RollKind.REST,
    RollKind.BANDAGE,
    RollKind.TREAT,
    RollKind.STABILIZE,
    RollKind.HEALING,
    RollKind.WAKING,
    RollKind.CHECK,
    RollKind.RESIST,
    RollKind.FRAGMENTS,
)
# A defense that can no longer be made is not dropped here, since its hits must still land.
_OF_A_BLOW_ALREADY_STRUCK = (RollKind.DEFENSE, RollKind.CRITICAL, RollKind.DAMAGE)
_DEADLY_ROLLS = (RollKind.DEATH, RollKind.SURVIVAL)


def settled(victim: Combatant, harm: Harm) -> Harm:
    """Leave only the rolls that the victim, as the harm leaves them, can make."""
    killed = harm.killed or fails_outright(victim, harm.checks)
    if killed or harm.dispersed:
        victim = victim.gaining(Condition.DEAD if killed else Condition.DISPERSED)
    owed = tuple(check for check in harm.checks if can_owe(victim, check.kind))
    return replace(harm, killed=killed, checks=owed)


def fails_outright(victim: Combatant, owed: Iterable[AnyRoll]) -> bool:
    return victim.sheet.has(Trait.FRAGILE_UNNATURAL) and any(
        check.kind in _DEADLY_ROLLS and can_owe(victim, check.kind) for check in owed
    )


def can_owe(victim: Combatant, kind: RollKind) -> bool:
    sheet = victim.sheet
    if kind in _OF_A_BLOW_ALREADY_STRUCK:
        return True
    if victim.is_dead or (victim.is_senseless and kind not in _BODILY_ROLLS):
        return False
    needs = {
        **dict.fromkeys(_DEADLY_ROLLS, not (victim.part_of or sheet.has(Trait.UNKILLABLE))),
        RollKind.CONSCIOUSNESS: not victim.part_of,
        RollKind.KNOCKDOWN: not sheet.has(Trait.VEHICLE),
        RollKind.BALANCE: victim.posture is not Posture.PRONE and not sheet.has(Trait.VEHICLE),
        RollKind.PAIN: sheet.feels_pain,
        RollKind.STUN_RECOVERY: victim.is_(Condition.STUNNED)
        or victim.is_restrained(Restraint.SURPRISED),
        RollKind.COHESION: sheet.has(Trait.TENUOUS_FORM) and not victim.seconds_to_reform,
        RollKind.EXHAUSTION: victim.fp <= 0 and not victim.is_(Condition.TOO_TIRED_TO_ACT),
        RollKind.WAKING: victim.is_(Condition.UNCONSCIOUS) and not victim.dying,
        RollKind.STABILIZE: victim.dying is not None,
        RollKind.AIM: victim.tactics.aim is not None,
    }
    return needs.get(kind, True)


def still_matters(check: AnyRoll, victim: Combatant) -> bool:
    """Whether a roll that is owed can still change anything."""
    place = check.location
    if place is not None and all(one.id != place for one in victim.sheet.body.locations):
        return False
    match check:
        case PainCheck() | AccumulationCheck() if not victim.wound(check.location).is_open:
            return False
        case PlainCheck(kind=RollKind.STUN_RECOVERY) if check.score is Source.IQ:
            return victim.is_restrained(Restraint.SURPRISED) and can_owe(victim, check.kind)
        case PlainCheck(kind=RollKind.STUN_RECOVERY) if not victim.is_(Condition.STUNNED):
            return False
        case ResistCheck() if not victim.effect(check.effect):
            return False
        case CripplingCheck() if victim.wound(check.location).crippling is not Crippling.FRESH:
            return False
        case WoundCheck(kind=RollKind.BLEEDING) if not flows(victim, check):
            return False
    return can_owe(victim, check.kind)
