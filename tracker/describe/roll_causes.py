"""Why a roll is owed, for the heading that it is listed under."""

from tracker.describe.exchange import attack_sentence, place_name
from tracker.model.encounter import Encounter
from tracker.model.result import Hurt
from tracker.model.roll import Roll
from tracker.model.vocabulary import RollKind
from tracker.rules.scale import severity_name
from tracker.text import count, few_names


def cause_of_roll(roll: Roll, encounter: Encounter) -> str:
    """Empty for a roll that comes of a turn, of time or of the GM's word alone."""
    who, check = encounter.find(roll.combatant), roll
    if exchange := roll.exchange:
        attacker, target = encounter.find(exchange.attacker), encounter.find(exchange.target)
        # The heading begins with the name of whoever rolls.
        is_own = who.id == attacker.id
        if not exchange.places:
            sentence = attack_sentence(attacker, target, exchange)
            return sentence.removeprefix(f"{who.name} ") if is_own else sentence
        places = few_names(list(dict.fromkeys(place_name(target, at) for at in exchange.places)))
        times = f" {count(len(exchange.places), 'time')}" if exchange.places[1:] else ""
        whose = "" if is_own else f"{attacker.name}’s "
        return f"{whose}{exchange.attack.name} hits {target.name}{times}, {places}"
    if check.against:
        return f"Quick Contest against {encounter.find(check.against.combatant).name}"
    if check.kind is RollKind.RESIST and (effect := who.effect(check.effect or "")):
        hits = (str(one.hit.damage) for one in check.results() if isinstance(one, Hurt))
        return ", ".join([effect.name, *hits])
    if not (wounding := roll.wounding):
        return ""
    hit = f"{wounding.basic} {wounding.damage_type} to the {place_name(who, wounding.location)}"
    if wounding.number:
        hit = f"Hit {wounding.number}: {hit}"
    if wounding.severity is not None:
        return f"{hit}, {severity_name(wounding.severity)}"
    return f"{hit}, {wounding.injury} HP of injury" if wounding.injury else hit
