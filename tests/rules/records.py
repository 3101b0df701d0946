"""Combatants in a given state, for the tests that call a rule without playing up to it."""

from support import sheet

from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.effect import effect_of
from tracker.model.switches import Switches
from tracker.rules.effects import ready_made
from tracker.storage import bundled

BY_SEVERITY, BY_HP = Switches(), Switches(injury="hit_points")
EFFECTS = {effect.name.lower(): effect for effect in ready_made()}
SEVERED = {"owner": "troll", "location": "left_arm"}
SWARM = ["diffuse", "body_of_swarm"]
AIM = effect_of(Condition.AIMING).but(foe="orc", weapon="bow", level=1)


def ann(body="humanoid", **fields):
    """Takes the fields of a sheet and of a combatant alike, conditions, and effects by name."""
    state = {name: fields.pop(name) for name in list(fields) if name in Combatant.model_fields}
    state["effects"] = [
        EFFECTS[one] if isinstance(one, str) else one for one in state.get("effects", ())
    ]
    state["effects"] += [effect_of(Condition(one)) for one in fields.pop("conditions", ())]
    own = sheet("Ann", body=bundled.body_plan(body), **fields)
    return Combatant(**{"id": "ann", "name": "Ann", "sheet": own, **state})


def states(*conditions):
    return [effect_of(Condition(one)) for one in conditions]


def effect(condition, **changes):
    return effect_of(Condition(condition)).but(**changes)


def injured(**injuries):
    return {place: {"injury": injury} for place, injury in injuries.items()}


def wounded(**severities):
    return {place: {"severity": severity} for place, severity in severities.items()}


def injuries(who):
    return {place: wound.injury for place, wound in who.wounds.items() if wound.injury}


def place(location):
    return location and bundled.body_plan().find(location)


def parts(terms):
    """Each as its source and amount, and its detail if it has one."""
    return [
        (one.source, one.amount, *([] if one.detail is None else [one.detail])) for one in terms
    ]
