"""The attack roll: whether it can be made, its target number, and what a total scores."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker.dice.damage import Damage, DamageType, Tag
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import LARGE_AREA, Location, Role
from tracker.model.combatant import Combatant, Posture
from tracker.model.effect import Restraint
from tracker.model.exchange import RANDOM, AttackOptions, Exchange
from tracker.model.hit import Hit
from tracker.model.roll import Outcome
from tracker.model.switches import Switches
from tracker.model.tactics import Aim
from tracker.model.term import Source, Term
from tracker.rules.anatomy import location_to_hit
from tracker.rules.armament import damage_of, damage_text_of, is_a_master, shots_left, why_not_ready
from tracker.rules.checks import judge
from tracker.rules.effects import damage_bonuses
from tracker.rules.modifiers import POSTURES, Stat, adjusted, total
from tracker.rules.ranged import (
    hits_at_margin,
    is_beyond,
    is_close_load,
    projectiles,
    range_penalty,
    rapid_fire_bonus,
)
from tracker.rules.status import shock_and_pain, why_cannot_act
from tracker.text import count, number

_TELEGRAPHIC_BONUS = 4
_MOST_WHILE_MOVING = 9
_LEAST_TO_TRY = 3
_LEAST_IF_DECEPTIVE = 10
_NEAR_THE_TORSO = (Role.SKULL, Role.EYE, Role.FACE, Role.NECK, Role.VITALS, Role.GROIN)
_HIDDEN_BY_CROUCHING = (Role.TORSO, Role.VITALS, Role.GROIN, Role.LEG)


class Plan(NamedTuple):
    exchange: Exchange
    # Empty for an attack with no skill, which goes straight to its damage.
    terms: tuple[Term, ...]


class Scored(NamedTuple):
    hits: int
    # It missed what it was aimed at by 1, and hits the torso.
    is_near_miss: bool = False


class NoRangeError(InputError):
    pass


class NoTypeError(InputError):
    def __init__(self, attack: Attack) -> None:
        super().__init__(f"What type is {attack.name}’s {attack.damage}? Add one, such as burn")


def plan_attack(
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    options: AttackOptions,
    rules: Switches,
    exchange_id: str = "",
) -> Plan:
    """Raises InputError, with the cause, for an attack that cannot be made."""
    check_can_use(attacker, target, attack, rules)
    if attack.is_ranged and options.yards is None:
        options = options.but(yards=attacker.tactics.ranges.get(target.id))
    attack = _with_a_type(attacker, attack, options)
    damage = damage_of(attacker, attack)
    if options.points and not (damage and damage.per_point):
        raise InputError(f"{attack.name} takes no points of energy")
    cost, full = fp_cost(attacker, attack, options.points), attacker.sheet.full_fp
    if cost and full and attacker.fp - cost <= -full:
        left = f"{attacker.name} has {number(attacker.fp)}"
        raise InputError(f"That costs {cost} FP, and {left}, and would fall unconscious first")
    _check_options(attack, options)
    _check_location(target, damage, options)
    if attack.is_ranged:
        _check_shot(attacker, target, attack, options)
    if attack.skill is None and damage is None:
        raise InputError(f"{attack.name} has neither a skill nor damage that can be applied")
    terms = () if attack.skill is None else skill_now(attacker, target, attack, options, rules)
    least = _LEAST_IF_DECEPTIVE if options.deceptive else _LEAST_TO_TRY
    if terms and total(terms) < least:
        kind = "A Deceptive Attack" if options.deceptive else "An attack"
        raise InputError(f"{kind} needs a skill of {least}, and this leaves {number(total(terms))}")
    exchange = Exchange(
        id=exchange_id,
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        options=options,
        hit=_hit(attacker, attack, options) if damage else None,
    )
    return Plan(exchange, terms)


def check_can_face(who: Combatant, target: Combatant, rules: Switches) -> None:
    if cause := why_cannot_act(who, rules):
        raise InputError(f"{who.name} {cause}")
    if who.id == target.id:
        raise InputError(f"{who.name} needs a target other than {who.name}")
    if target.is_restrained(Restraint.IN_RESERVE):
        raise InputError(f"{target.name} is in reserve")


def check_can_use(who: Combatant, target: Combatant, attack: Attack, rules: Switches) -> None:
    check_can_face(who, target, rules)
    if cause := why_not_ready(who, attack):
        raise InputError(f"{who.name} cannot use {attack.name}: {cause}")


def skill_now(
    attacker: Combatant,
    target: Combatant | None,
    attack: Attack,
    options: AttackOptions,
    rules: Switches,
) -> tuple[Term, ...]:
    """With no target, or no range, it leaves out what depends on them."""
    by_kind = _ranged if attack.is_ranged else _melee
    terms = adjusted(
        attacker,
        Stat.ATTACK,
        Term(Source.SKILL, attack.skill or 0, attack.name),
        shock_and_pain(attacker, rules)[0],
        *(_against(target, options) if target else ()),
        *by_kind(attacker, target, attack, options),
        Term(Source.GM, options.modifier),
    )
    if options.move and not attack.is_ranged and total(terms) > _MOST_WHILE_MOVING:
        return (*terms, Term(Source.CAPPED_BY_MOVING, _MOST_WHILE_MOVING - total(terms)))
    return terms


def judge_attack(
    exchange: Exchange, rolled: int, terms: tuple[Term, ...], modifier: int = 0
) -> Outcome:
    outcome = judge(rolled, total(terms) + modifier)
    # Criticals do not count the Telegraphic bonus, some of which the cap may have taken already.
    telegraphed = (Source.TELEGRAPHIC, Source.CAPPED_BY_MOVING)
    bonus = max(0, total(term for term in terms if term.source in telegraphed))
    plain = judge(rolled, total(terms) + modifier - bonus)
    is_merely_far_over = exchange.attack.is_ranged and not outcome.success and rolled < 17
    return outcome._replace(critical=plain.critical and not is_merely_far_over)


def scored(exchange: Exchange, target: Combatant, outcome: Outcome, rolled: int | None) -> Scored:
    attack, options = exchange.attack, exchange.options
    if outcome.success:
        return Scored(hits_at_margin(attack, options, outcome.margin) if attack.is_ranged else 1)
    aimed = (one.role for one in target.sheet.body.locations if one.id == options.location)
    is_near = rolled is not None and rolled < 17 and outcome.margin == -1
    return Scored(1, True) if is_near and next(aimed, None) in _NEAR_THE_TORSO else Scored(0)


def onto_the_torso(exchange: Exchange, target: Combatant) -> Exchange:
    """After a near miss, which finds no chink."""
    hit = exchange.hit and exchange.hit.but(chink=False)
    return exchange.but(hit=hit, options=exchange.options.but(location=target.sheet.body.core.id))


def aim_bonus(attack: Attack, aim: Aim) -> int:
    return (attack.accuracy or 0) + aim.turns - 1


def attacks_allowed(options: AttackOptions) -> int:
    return 1 + (options.all_out == "double") + options.rapid


def fp_cost(attacker: Combatant, attack: Attack, points: int | None) -> int:
    text = damage_text_of(attacker, attack)
    return attack.fp_cost + ((points or 1) if text and text.per_point else 0)


def _with_a_type(attacker: Combatant, attack: Attack, options: AttackOptions) -> Attack:
    text = damage_text_of(attacker, attack)
    if options.damage_type and not (text and text.type in (None, options.damage_type)):
        raise InputError(f"{attack.name} does “{attack.damage}”, not {options.damage_type.label}")
    if not text or text.type:
        return attack
    if not options.damage_type:
        raise NoTypeError(attack)
    return attack.but(damage=replace(text, type=options.damage_type).written())


def _aimed_at(target: Combatant, options: AttackOptions) -> Location | None:
    """None for a random location or a large area."""
    if options.location in (RANDOM, LARGE_AREA):
        return None
    return location_to_hit(target, options.location or target.sheet.body.core.id)


def _against(target: Combatant, options: AttackOptions) -> Iterator[Term]:
    location = _aimed_at(target, options)
    if location and options.chink:
        yield Term(Source.CHINK, -8 if location.role is Role.TORSO else -10)
    elif location and options.location:
        yield Term(Source.AIMED_AT, location.penalty, location.name)
    yield Term(Source.SIZE, target.sheet.sm)


def _melee(
    attacker: Combatant, target: Combatant | None, attack: Attack, options: AttackOptions
) -> Iterator[Term]:
    yield Term(Source.POSTURE, POSTURES[attacker.posture].attack, attacker.posture.value)
    if options.all_out == "determined":
        yield Term(Source.DETERMINED, 4)
    yield Term(Source.DECEPTIVE, -2 * options.deceptive)
    if options.telegraphic:
        yield Term(Source.TELEGRAPHIC, _TELEGRAPHIC_BONUS)
    elif target:
        yield Term(Source.EVALUATE, attacker.tactics.evaluation_of(target.id))
    if options.rapid:
        yield Term(Source.RAPID_STRIKE, -3 if is_a_master(attacker.sheet) else -6)
    if options.move:
        yield Term(Source.MOVE_AND_ATTACK, -4)


def _ranged(
    attacker: Combatant, target: Combatant | None, attack: Attack, options: AttackOptions
) -> Iterator[Term]:
    if options.yards is not None:
        yield Term(Source.RANGE, range_penalty(options.yards), f"{options.yards:g}")
    aim = attacker.tactics.aim
    if options.move:
        yield Term(Source.MOVE_AND_ATTACK, min(-2, attack.bulk or 0))
    elif aim and target and (aim.foe, aim.weapon) == (target.id, attack.weapon):
        yield Term(Source.AIM, aim_bonus(attack, aim))
        yield Term(Source.BRACED, 1 if options.braced else 0)
    fired = projectiles(attack, options)
    yield Term(Source.SHOTS, rapid_fire_bonus(fired), fired)
    if target and target.posture is not Posture.STANDING:
        location = _aimed_at(target, options)
        if options.location == RANDOM or (location and location.role in _HIDDEN_BY_CROUCHING):
            yield Term(Source.LOW_TARGET, -2, target.posture.value)
    if options.all_out == "determined":
        yield Term(Source.DETERMINED, 1)


def _check_options(attack: Attack, options: AttackOptions) -> None:
    melee_only = {
        "All-Out Attack (Strong)": options.all_out == "strong",
        "All-Out Attack (Double)": options.all_out == "double",
        "Deceptive Attack": options.deceptive,
        "Telegraphic Attack": options.telegraphic,
        "Rapid Strike": options.rapid,
    }
    ranged_only = {
        "A range": options.yards is not None,
        "A number of shots": options.shots > 1,
        "Bracing": options.braced,
    }
    other_kind, unfit = ("melee", melee_only) if attack.is_ranged else ("ranged", ranged_only)
    for name, is_asked in unfit.items():
        if is_asked:
            raise InputError(f"{name} is only for {other_kind} attacks, and not for {attack.name}")
    if options.deceptive and options.telegraphic:
        raise InputError("An attack cannot be both Deceptive and Telegraphic")
    if options.move and options.all_out:
        raise InputError("Move and Attack and All-Out Attack are different maneuvers")


def _check_location(target: Combatant, damage: Damage | None, options: AttackOptions) -> None:
    location = _aimed_at(target, options)
    if options.chink and not location:
        raise InputError("A chink needs a location")
    is_narrow = damage and (
        damage.type.is_pointed
        or (damage.type is DamageType.BURNING and Tag.TIGHT_BEAM in damage.tags)
    )
    is_small = options.location and location and location.role in (Role.VITALS, Role.EYE)
    if location and (options.chink or is_small) and not is_narrow:
        what = "a chink" if options.chink else f"the {location.name.lower()}"
        raise InputError(f"Only impaling, piercing and tight-beam attacks can aim at {what}")


def _check_shot(
    attacker: Combatant, target: Combatant, attack: Attack, options: AttackOptions
) -> None:
    if options.shots > attack.rate_of_fire:
        raise InputError(f"{attack.name} fires at most {count(attack.rate_of_fire, 'shot')} a turn")
    left = shots_left(attacker, attack)
    if left is not None and options.shots > left:
        raise InputError(f"{attack.name} has {count(left, 'shot')} left; reload it")
    if options.yards is None and attack.skill is not None:
        raise NoRangeError(f"How far away is {target.name}? Give the range in yards, such as @10")
    if is_beyond(options.yards, attack.maximum_range):
        most = (attack.range or "").rpartition("/")[2]
        raise InputError(f"{attack.name} reaches {most} yards, and not {options.yards:g}")


def _hit(attacker: Combatant, attack: Attack, options: AttackOptions) -> Hit:
    return Hit(
        damage=attack.damage,
        attacker_st=attacker.sheet.st,
        gun=attack.gun,
        chink=options.chink,
        from_behind=options.facing == "behind",
        half_damage=is_beyond(options.yards, attack.half_damage_range),
        points=options.points or 1,
        bonuses=damage_bonuses(attacker),
        strong=options.all_out == "strong",
        close_load=attack.pellets // 2 if is_close_load(attack, options) else 1,
    )
