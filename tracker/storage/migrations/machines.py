"""Version 1 had no machines, and so let a car bleed, hurt and lie prone.

This works on a fight that has been read, unlike the steps of the chain, since it takes the
sheet as a whole to tell a machine.
"""

from dataclasses import replace

from tracker.fight.history import Fight
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.model.wound import Pain

_FIRST_VERSION_WITH_MACHINES = 2
_NEVER_OWED = {
    Trait.MACHINE: (
        RollKind.PAIN,
        RollKind.BLEEDING,
        RollKind.EXHAUSTION,
        RollKind.SURVIVAL,
    ),
    Trait.VEHICLE: (RollKind.KNOCKDOWN, RollKind.BALANCE),
}


def with_machines(version: int, fight: Fight) -> Fight:
    if version >= _FIRST_VERSION_WITH_MACHINES:
        return fight
    spared = {
        (who.id, kind)
        for who in fight.state.combatants
        for trait, kinds in _NEVER_OWED.items()
        if who.sheet.has(trait)
        for kind in kinds
    }
    state = fight.state.but(
        combatants=[_without_flesh(who) for who in fight.state.combatants],
        rolls=[roll for roll in fight.state.rolls if (roll.combatant, roll.kind) not in spared],
    )
    return replace(fight, state=state, checkpoint=state)


def _without_flesh(who: Combatant) -> Combatant:
    if not who.sheet.has(Trait.MACHINE):
        return who
    for place in list(who.wounds):
        who = who.change_wound(place, pain=Pain.NONE, bleeding=None)
    return who.losing(Condition.PAIN_MASTERED, Condition.TOO_TIRED_TO_ACT).but(
        posture=Posture.STANDING if who.sheet.has(Trait.VEHICLE) else who.posture,
        shocks=(),
        dying=None,
        fp_lost=0,
        blood_loss=0,
    )
