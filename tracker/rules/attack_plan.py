"""Whether an attack can be made as it is declared, and the exchange that it then begins."""

from typing import NamedTuple

from tracker.dice.damage import Damage, DamageType, Tag
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import Location, Role
from tracker.model.combatant import Combatant
from tracker.model.exchange import AttackOptions, Exchange
from tracker.model.hit import Hit
from tracker.model.moves import Move
from tracker.model.switches import Switches
from tracker.model.term import Term
from tracker.model.vocabulary import Act
from tracker.rules.ammunition import shots_left, spare_left
from tracker.rules.armament import (
    damage_of,
    damage_text_of,
    fp_cost,
    takes_points,
    why_no_attack_with,
)
from tracker.rules.attack_roll import mark_on, skill_now
from tracker.rules.close_combat import check_close_combat
from tracker.rules.effects import damage_bonuses
from tracker.rules.modifiers import muscle, total
from tracker.rules.move_needs import check_together, why_not_open, with_those_that_hold
from tracker.rules.ranged import (
    is_beyond,
    is_close_load,
    is_half_damage,
)
from tracker.rules.status import why_cannot
from tracker.text import count, number

_LEAST_TO_TRY = 3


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
    options = as_it_would_be_made(attacker, target, attack, options)
    attack = _with_a_type(attacker, attack, options)
    damage = damage_of(attacker, attack)
    _check_energy(attacker, attack, options)
    _check_options(attacker, attack, options, rules)
    check_close_combat(attacker, target, options)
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
        attacker_st=muscle(attacker),
        hit=hit_of(attacker, attack, options)
        if damage and Move.DISARM not in options.moves
        else None,
    )
    return Plan(exchange, terms)


def as_it_would_be_made(
    who: Combatant, target: Combatant | None, attack: Attack, options: AttackOptions
) -> AttackOptions:
    """With the range that is remembered, and the moves that hold for the rest of the turn."""
    if attack.is_ranged and target and options.yards is None:
        options = options.but(yards=who.ranges.get(target.id))
    moves = with_those_that_hold(who, attack, options.moves)
    is_the_second = who.moves.count(Move.DUAL) % 2 and Move.AT_TWO_FOES not in moves
    if is_the_second and Move.DUAL in moves and target and target.id != who.target:
        moves = (*moves, Move.AT_TWO_FOES)
    return options if moves == options.moves else options.but(moves=moves)


def check_can_face(who: Combatant, target: Combatant, rules: Switches) -> None:
    if cause := why_cannot(who, rules):
        raise InputError(f"{who.name} {cause}")
    if who.id == target.id:
        raise InputError(f"{who.name} needs a target other than {who.name}")
    if cause := why_cannot(target, rules, Act.BE_ATTACKED):
        raise InputError(f"{target.name} {cause}")


def check_can_use(who: Combatant, target: Combatant, attack: Attack, rules: Switches) -> None:
    check_can_face(who, target, rules)
    if cause := why_no_attack_with(who, attack):
        raise InputError(f"{who.name} cannot use {attack.name}: {cause}")


def _with_a_type(attacker: Combatant, attack: Attack, options: AttackOptions) -> Attack:
    text = damage_text_of(attacker, attack)
    if options.damage_type and not (text and text.stated_type in (None, options.damage_type)):
        raise InputError(f"{attack.name} does “{attack.damage}”, not {options.damage_type.label}")
    if not text or text.stated_type or isinstance(attack.damage, str):
        return attack
    if not options.damage_type:
        raise NoTypeError(attack)
    return attack.but(damage=attack.damage.with_default_type(options.damage_type))


def _check_energy(attacker: Combatant, attack: Attack, options: AttackOptions) -> None:
    if options.points and not takes_points(attacker, attack):
        raise InputError(f"{attack.name} takes no points of energy")
    cost, full = fp_cost(attacker, attack, options.points) + options.effort, attacker.sheet.full_fp
    if cost and full and attacker.fp - cost <= -full:
        left = f"{attacker.name} has {number(attacker.fp)}"
        raise InputError(f"That costs {cost} FP, and {left}, and would fall unconscious first")


def _check_options(who: Combatant, attack: Attack, options: AttackOptions, rules: Switches) -> None:
    for move in options.moves:
        if cause := why_not_open(move, who, attack, rules):
            raise InputError(cause)
    check_together(options.moves)
    has_a_range = options.yards is not None and Move.SLAM not in options.moves
    if not attack.is_ranged and (has_a_range or options.shots > 1):
        name = "A range" if has_a_range else "A number of shots"
        raise InputError(f"{name} is only for ranged attacks, and not for {attack.name}")


def _check_location(
    location: Location | None, damage: Damage | None, options: AttackOptions
) -> None:
    is_a_chink = Move.CHINK in options.moves
    if is_a_chink and not location:
        raise InputError("A chink needs a location")
    is_narrow = damage and (
        damage.type.is_pointed
        or (damage.type is DamageType.BURNING and Tag.TIGHT_BEAM in damage.tags)
    )
    is_small = options.location and location and location.role in (Role.VITALS, Role.EYE)
    if location and (is_a_chink or is_small) and not is_narrow:
        what = "a chink" if is_a_chink else f"the {location.name.lower()}"
        raise InputError(f"Only impaling, piercing and tight-beam attacks can aim at {what}")
    if location and location.role is Role.EYE and Move.BEHIND in options.moves:
        raise InputError("An eye cannot be aimed at from behind")


def _check_shot(
    attacker: Combatant, target: Combatant, attack: Attack, options: AttackOptions
) -> None:
    if options.shots > attack.rate_of_fire:
        raise InputError(f"{attack.name} fires at most {count(attack.rate_of_fire, 'shot')} a turn")
    left = shots_left(attacker, attack)
    if left is not None and options.shots > left:
        remedy = ", and none spare" if spare_left(attacker, attack) == 0 else "; reload it"
        raise InputError(f"{attack.name} has {count(left, 'shot')} left{remedy}")
    if options.yards is None and attack.skill is not None:
        raise NoRangeError(f"How far away is {target.name}? Give the range in yards, such as @10")
    most = attack.maximum_range(muscle(attacker))
    if most is not None and is_beyond(options.yards, most):
        reaches = f"{attack.name} reaches {float(most):.12g} yards"
        raise InputError(f"{reaches}, and not {options.yards:g}")


def _check_skill(skill: int, options: AttackOptions) -> None:
    floors = [(move.rule.least_skill or 0, f"A {move.rule.name}") for move in options.moves]
    least, kind = max([(_LEAST_TO_TRY, "An attack"), *floors])
    if skill < least:
        raise InputError(f"{kind} needs a skill of {least}, and this leaves {number(skill)}")


def hit_of(attacker: Combatant, attack: Attack, options: AttackOptions) -> Hit:
    return Hit(
        damage=attack.damage,
        attacker_st=muscle(attacker),
        gun=attack.gun,
        chink=Move.CHINK in options.moves,
        from_behind=Move.BEHIND in options.moves,
        half_damage=is_half_damage(attack, options, muscle(attacker)),
        points=options.points or 1,
        bonuses=damage_bonuses(attacker),
        strong=any(move.rule.adds_damage for move in options.moves),
        mighty=Move.MIGHTY in options.moves,
        is_a_shove=Move.SHOVE in options.moves,
        close_load=attack.pellets // 2 if is_close_load(attack, options, muscle(attacker)) else 1,
    )
