"""An encounter as `show --json` and `play --json` print it.

This is public, so it is written out field by field: no change to a model can change it.
"""

from tracker.describe import overview
from tracker.describe.terms import basis
from tracker.fight.history import Fight
from tracker.model.combatant import Combatant
from tracker.model.roll import (
    AccumulationCheck,
    AmountRoll,
    AnyRoll,
    CohesionCheck,
    DefenseCheck,
    OwedRoll,
    PainCheck,
    RestCheck,
)
from tracker.model.switches import Switches
from tracker.model.vocabulary import Stat
from tracker.model.wound import Wound
from tracker.rules import status
from tracker.rules.armament import attacks_of, shots_left
from tracker.rules.armor import Threat, protection
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Harm
from tracker.rules.scale import robustness


def fight_json(fight: Fight) -> dict[str, object]:
    encounter = fight.state
    return {
        "rules": encounter.rules.model_dump(mode="json"),
        "round": encounter.round,
        "turn": encounter.turn,
        "clock": encounter.clock,
        "seconds_pending": encounter.seconds_pending,
        "rolls": [_roll(roll) for roll in encounter.rolls],
        "combatants": [combatant_json(who, encounter.rules) for who in encounter.combatants],
        "log": [{"round": one.round, "text": one.text, "working": one.steps} for one in fight.log],
    }


def combatant_json(who: Combatant, rules: Switches) -> dict[str, object]:
    system = injury_system(rules)
    return {
        "id": who.id,
        "name": who.name,
        "side": who.side,
        "posture": who.posture,
        "conditions": sorted([*who.conditions, *filter(None, [who.maneuver])]),
        "rt": robustness(who.sheet),
        "hp": who.sheet.hp,
        "current_hp": system.hp_left(who),
        "current_fp": who.fp,
        "dodge": status.defense(who, rules, Stat.DODGE).value,
        "parry": status.defense(who, rules, Stat.PARRY).value,
        "block": status.defense(who, rules, Stat.BLOCK).value,
        "move": status.move(who, rules).value,
        "penalty": status.penalty(who, rules).value,
        "state": [chip.label for chip in overview.chips(who, rules)],
        "dr": {
            location.id: protection(who, location, Threat(), rules).dr
            for location in who.sheet.body.locations
        },
        "effects": [effect.name.lower() for effect in who.effects],
        "attacks": [
            {"name": one.name, "skill": one.skill, "shots": shots_left(who, one)}
            for one in attacks_of(who)
        ],
        "wounds": {
            location.id: {
                **size_json(wound, rules),
                "loss_of_use": overview.loss_of_use(wound, who.sheet),
                "pain": wound.pain.name.lower(),
                "bleeding": wound.bleeding is not None,
                "note": wound.note,
            }
            for location, wound in who.wounded()
        },
    }


def size_json(wound: Wound | Harm, rules: Switches) -> dict[str, int | None]:
    """The other system's measure is null."""
    system = injury_system(rules)
    return {"severity": None, "injury": None, system.size_field: system.size_of(wound)}


def _roll(roll: OwedRoll) -> dict[str, object]:
    check = roll.check
    return {
        "kind": check.kind,
        "target": None if isinstance(check, AmountRoll) else check.target,
        "basis": "" if isinstance(check, AmountRoll) else basis(check.terms),
        "to_roll": str(roll.dice),
        "choices": _choices(check) if isinstance(check, DefenseCheck) else None,
        "location": check.location,
        "stake": _stake(check),
        "damage_type": check.damage_type if isinstance(check, AccumulationCheck) else None,
        "id": roll.id,
        "combatant": roll.combatant,
        "cause": roll.cause,
    }


def _choices(check: DefenseCheck) -> dict[str, int]:
    return {one.defense: one.target for one in check.choices if not one.gives_ground}


def _stake(check: AnyRoll) -> int:
    match check:
        case PainCheck():
            return check.pain
        case CohesionCheck():
            return check.seconds_to_reform
        case RestCheck():
            return check.hp_regained
    return 0
