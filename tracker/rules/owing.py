"""Which rolls a combatant can owe."""

from collections.abc import Iterable
from dataclasses import replace

from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.roll import Check, RollKind
from tracker.model.traits import Trait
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
)


_DEADLY_ROLLS = (RollKind.DEATH, RollKind.SURVIVAL)


def settled(victim: Combatant, harm: Harm) -> Harm:
    """Leave only the rolls that the victim, as the harm leaves them, can make."""
    killed = harm.killed or fails_outright(victim, harm.checks)
    if killed or harm.dispersed:
        victim = victim.gaining(Condition.DEAD if killed else Condition.DISPERSED)
    owed = tuple(check for check in harm.checks if can_owe(victim, check.kind))
    return replace(harm, killed=killed, checks=owed)


def fails_outright(victim: Combatant, owed: Iterable[Check]) -> bool:
    return victim.sheet.has(Trait.FRAGILE_UNNATURAL) and any(
        check.kind in _DEADLY_ROLLS and can_owe(victim, check.kind) for check in owed
    )


def can_owe(victim: Combatant, kind: RollKind) -> bool:
    if victim.is_dead or (victim.is_senseless and kind not in _BODILY_ROLLS):
        return False
    if kind in _DEADLY_ROLLS:
        return not (victim.part_of or victim.sheet.has(Trait.UNKILLABLE))
    if kind is RollKind.BALANCE:
        return victim.posture is not Posture.PRONE
    if kind is RollKind.STUN_RECOVERY:
        return victim.is_(Condition.STUNNED)
    if kind is RollKind.COHESION:
        return not victim.seconds_to_reform
    return not (victim.part_of and kind is RollKind.CONSCIOUSNESS)
