"""The chain of rolls owed in one attack: attack, defense or critical, and damage.

Each goes to the head of the list, since the table is waiting for it.
"""

from tracker.dice.rolling import Roller
from tracker.fight.delivery import FRAGMENT, Origin, deliver, deliver_carried
from tracker.fight.draft import Draft
from tracker.fight.events import Defended, LandedWithoutDamage
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, Posture
from tracker.model.exchange import RANDOM, Exchange
from tracker.model.hit import Hit
from tracker.model.roll import (
    CriticalRoll,
    DamageRoll,
    DefenseCheck,
    DefenseChoice,
    Outcome,
    OwedRoll,
)
from tracker.model.tactics import SHIELD, Mishap
from tracker.model.vocabulary import RollKind
from tracker.rules.anatomy import random_location
from tracker.rules.armament import is_held, weapon_in_hand, with_mishap
from tracker.rules.attack_roll import Scored, onto_the_torso, scored
from tracker.rules.carried import on_what_is_there
from tracker.rules.criticals import CriticalResult, made_critical
from tracker.rules.defense_roll import after_defending, defense_choices, hits_avoided, usual_choice
from tracker.rules.preparation import prepare_hit


def after_attack(draft: Draft, exchange: Exchange, outcome: Outcome, rolled: int | None) -> Scored:
    target = draft.get(exchange.target)
    score = scored(exchange, target, outcome, rolled)
    if score.is_near_miss:
        exchange = onto_the_torso(exchange, target)
    exchange = with_hits(exchange, target, score.hits)
    if outcome.critical and outcome.success:
        roll = CriticalRoll(kind=RollKind.CRITICAL, dice="3d", exchange=exchange, stage="hit")
        draft.owe(exchange.attacker, [roll], exchange.id, at=0)
    elif outcome.critical:
        owe_critical_miss(draft, exchange.attacker, exchange, exchange.attack)
    elif score.hits and (check := _defense_check(draft, exchange)):
        draft.owe(target.id, [check], exchange.id, at=0)
    else:
        owe_damage(draft, exchange)
    return score


def with_hits(exchange: Exchange, target: Combatant, hits: int) -> Exchange:
    places = [exchange.options.location] * hits
    if exchange.options.location == RANDOM:
        rollers = (Roller(exchange.id).within(str(index)) for index in range(hits))
        places = [random_location(target, roller)[1].id for roller in rollers]
    return exchange.but(places=places)


def after_defense(
    draft: Draft, exchange: Exchange, choice: DefenseChoice, outcome: Outcome
) -> Defended:
    who = after_defending(draft.get(exchange.target), exchange, choice, draft.rules)
    fumbles = outcome.critical and not outcome.success
    if fumbles and choice.defense == "dodge":
        who = who.but(posture=Posture.PRONE)
    if fumbles and choice.defense == "block":
        who = with_mishap(who, SHIELD, Mishap.UNREADY)
    draft.put(who)
    hits = len(exchange.places)
    left = hits - hits_avoided(choice, outcome, hits)
    owe_damage(draft, exchange.but(places=exchange.places[:left]))
    if fumbles and choice.defense == "parry":
        owe_critical_miss(draft, who.id, exchange, choice.weapon or weapon_in_hand(who))
    if outcome.critical and outcome.success and not exchange.attack.is_ranged:
        owe_critical_miss(draft, exchange.attacker, exchange, exchange.attack)
    return Defended(choice, hits, left)


def owe_critical_miss(draft: Draft, who_id: str, exchange: Exchange, weapon: Attack | None) -> None:
    held = weapon if weapon and is_held(draft.get(who_id).sheet, weapon) else None
    roll = CriticalRoll(
        kind=RollKind.CRITICAL, dice="3d", exchange=exchange, stage="miss", weapon=held
    )
    draft.owe(who_id, [roll], f"{exchange.id}.miss", at=0)


def owe_damage(
    draft: Draft, exchange: Exchange, critical: CriticalResult = CriticalResult.NOTHING_MORE
) -> None:
    """One roll for each hit. `keep_current` gives them their dice, and lands those with none."""
    target, template = draft.get(exchange.target), exchange.hit
    if template is None:
        if exchange.places:
            draft.tell(LandedWithoutDamage(target, exchange))
        return
    hits = [template.but(location=place) for place in exchange.places]
    if hits:
        hits[0] = made_critical(hits[0], target, critical)
    rolls = [
        DamageRoll(kind=RollKind.DAMAGE, dice="3d", exchange=exchange, hit=hit, index=index)
        for index, hit in enumerate(hits)
    ]
    draft.owe(exchange.attacker, rolls, exchange.id, at=0)


def land_hit(draft: Draft, roll: DamageRoll, rolled: int | None) -> None:
    exchange, cause = roll.exchange, f"{roll.exchange.id}.{roll.index}"
    hit = on_what_is_there(roll.hit, draft.get(exchange.target)).but(roll=rolled)
    number = roll.index + 1 if exchange.places[1:] else None
    origin = Origin(cause, draft.get(exchange.attacker), exchange, number)
    if hit.carrier:
        deliver_carried(draft, exchange.target, hit, origin, roll.part, _roller(roll))
        return
    if roll.part:
        origin = origin._replace(cause=f"{cause}+fragments", source=FRAGMENT)
    carried: list[DamageRoll] = []

    def defer(part: int, following: Hit) -> None:
        carried.append(roll.but(hit=following, part=part))

    deliver(draft, exchange.target, hit, origin, _roller(roll), defer=defer)
    draft.owe(exchange.attacker, carried, origin.cause, at=0)


def keep_current(draft: Draft) -> None:
    """Bring the rolls of each exchange up to date with all that has happened while they waited."""
    seen: set[str] = set()
    while roll := next((one for one in draft.rolls if one.exchange and one.id not in seen), None):
        seen.add(roll.id)
        check, exchange = roll.check, roll.exchange
        assert exchange
        if not {exchange.attacker, exchange.target} <= draft.combatants.keys():
            draft.rolls.remove(roll)
        elif isinstance(check, DefenseCheck):
            _revise_defense(draft, roll, exchange)
        elif isinstance(check, DamageRoll):
            _revise_damage(draft, roll, check)


def _revise_defense(draft: Draft, roll: OwedRoll, exchange: Exchange) -> None:
    check = _defense_check(draft, exchange)
    if check is None:
        draft.rolls.remove(roll)
        owe_damage(draft, exchange)
    elif check != roll.check:
        draft.revise(roll, check)


def _revise_damage(draft: Draft, roll: OwedRoll, check: DamageRoll) -> None:
    target = draft.get(check.exchange.target)
    hit = on_what_is_there(check.hit, target)
    dice = prepare_hit(target, hit, draft.rules, _roller(check)).to_roll
    if dice is None:
        draft.rolls.remove(roll)
        land_hit(draft, check, None)
    elif (str(dice), hit) != (check.dice, check.hit):
        draft.revise(roll, check.but(dice=str(dice), hit=hit))


def _defense_check(draft: Draft, exchange: Exchange) -> DefenseCheck | None:
    defender, attacker = draft.get(exchange.target), draft.get(exchange.attacker)
    if not (choices := defense_choices(defender, attacker, exchange, draft.rules)):
        return None
    terms = usual_choice(choices).terms
    return DefenseCheck(kind=RollKind.DEFENSE, terms=terms, exchange=exchange, choices=choices)


def _roller(roll: DamageRoll) -> Roller:
    """For variable armor and the severity die."""
    return Roller(f"{roll.exchange.id}.{roll.index}.{roll.part}")
