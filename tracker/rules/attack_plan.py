"""Whether an attack can be made as it is declared, and the exchange that it then begins."""

from typing import NamedTuple

from tracker.dice.damage import Damage, DamageType, Tag
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant
from tracker.model.effect import Restraint
from tracker.model.exchange import AttackOptions, Exchange
from tracker.model.hit import Hit
from tracker.model.switches import Switches
from tracker.model.term import Term
from tracker.rules.armament import (
    damage_of,
    damage_text_of,
    fp_cost,
    shots_left,
    takes_points,
    why_not_ready,
)
from tracker.rules.attack_roll import mark_on, skill_now
from tracker.rules.effects import damage_bonuses
from tracker.rules.modifiers import total
from tracker.rules.ranged import (
    is_beyond,
    is_close_load,
)
from tracker.rules.status import why_cannot_act
from tracker.text import count, number

_LEAST_TO_TRY = 3
_LEAST_IF_DECEPTIVE = 10


class Plan(NamedTuple):
    exchange: Exchange
    # Empty for an attack with no skill, which goes straight to its damage.
    terms: tuple[Term, ...]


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
    _check_energy(attacker, attack, options.points)
    _check_options(attack, options)
    mark = mark_on(target, options)
    _check_location(mark.location, damage, options)
    if attack.is_ranged:
        _check_shot(attacker, target, attack, options)
    if attack.skill is None and damage is None:
        raise InputError(f"{attack.name} has neither a skill nor damage that can be applied")
    terms: tuple[Term, ...] = ()
    if attack.skill is not None:
        terms = skill_now(attacker, mark, attack, options, rules)
        _check_skill(total(terms), options)
    exchange = Exchange(
        id=exchange_id,
        attacker=attacker.id,
        target=target.id,
        attack=attack,
        options=options,
        attacker_st=attacker.sheet.st,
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


def attacks_allowed(options: AttackOptions) -> int:
    return 1 + (options.all_out == "double") + options.rapid


def _with_a_type(attacker: Combatant, attack: Attack, options: AttackOptions) -> Attack:
    text = damage_text_of(attacker, attack)
    if options.damage_type and not (text and text.stated_type in (None, options.damage_type)):
        raise InputError(f"{attack.name} does “{attack.damage}”, not {options.damage_type.label}")
    if not text or text.stated_type or isinstance(attack.damage, str):
        return attack
    if not options.damage_type:
        raise NoTypeError(attack)
    return attack.but(damage=attack.damage.with_default_type(options.damage_type))


def _check_energy(attacker: Combatant, attack: Attack, points: int | None) -> None:
    if points and not takes_points(attacker, attack):
        raise InputError(f"{attack.name} takes no points of energy")
    cost, full = fp_cost(attacker, attack, points), attacker.sheet.full_fp
    if cost and full and attacker.fp - cost <= -full:
        left = f"{attacker.name} has {number(attacker.fp)}"
        raise InputError(f"That costs {cost} FP, and {left}, and would fall unconscious first")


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


def _check_location(
    location: Location | None, damage: Damage | None, options: AttackOptions
) -> None:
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
    most = attack.maximum_range(attacker.sheet.st)
    if most is not None and is_beyond(options.yards, most):
        reaches = f"{attack.name} reaches {float(most):.12g} yards"
        raise InputError(f"{reaches}, and not {options.yards:g}")


def _check_skill(skill: int, options: AttackOptions) -> None:
    least = _LEAST_IF_DECEPTIVE if options.deceptive else _LEAST_TO_TRY
    if skill < least:
        kind = "A Deceptive Attack" if options.deceptive else "An attack"
        raise InputError(f"{kind} needs a skill of {least}, and this leaves {number(skill)}")


def _hit(attacker: Combatant, attack: Attack, options: AttackOptions) -> Hit:
    return Hit(
        damage=attack.damage,
        attacker_st=attacker.sheet.st,
        gun=attack.gun,
        chink=options.chink,
        from_behind=options.facing == "behind",
        half_damage=is_beyond(options.yards, attack.half_damage_range(attacker.sheet.st)),
        points=options.points or 1,
        bonuses=damage_bonuses(attacker),
        strong=options.all_out == "strong",
        close_load=attack.pellets // 2 if is_close_load(attack, options, attacker.sheet.st) else 1,
    )
