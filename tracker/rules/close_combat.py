"""Grapples, shoves, slams and disarms: the attack that each is, and what modifies it."""

import math
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from tracker.dice.expression import Dice
from tracker.dice.strength import thrust
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import LARGE_AREA, Location, Role
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.exchange import AttackOptions, Exchange
from tracker.model.moves import Move
from tracker.model.skill_words import GRAPPLING, level_in
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.rules.anatomy import is_out_of_use
from tracker.rules.hands import is_held, weapon_to_drop
from tracker.rules.modifiers import muscle

_SKILLS = {Move.GRAPPLE: GRAPPLING, Move.SHOVE: ("Sumo",), Move.SLAM: ("Brawling", "Sumo")}


def circumstance(name: str, amount: int) -> Term:
    return Term(Source.CLOSE_COMBAT, amount, name)


def best_of_dx_and(who: Combatant, skills: Iterable[str]) -> Term:
    known = (Term(Source.SKILL, n, one) for one in skills if (n := level_in(who.sheet, one)))
    return max((Term(Source.DX, who.sheet.dx), *known), key=lambda term: term.amount)


def training(who: Combatant, skill: str) -> int:
    """1 at DX+1, and 2 at DX+2 or better."""
    return max(0, min(2, (level_in(who.sheet, skill) or 0) - who.sheet.dx))


def arms_of(who: Combatant) -> list[Location]:
    arms = (one for one in who.sheet.body.locations if one.role is Role.ARM)
    return [one for one in arms if not is_out_of_use(who, one)]


def hands_used(who: Combatant, options: AttackOptions) -> int:
    """With no arms it is a bite, which is one hand, or a constrictor's coils, which are two."""
    if Move.ONE_HANDED in options.moves:
        return 1
    return len(arms_of(who)) or (2 if who.sheet.has(Trait.CONSTRICTION_ATTACK) else 1)


def lacks_a_hand(who: Combatant, exchange: Exchange) -> bool:
    """A change of grip needs none."""
    regrips = exchange.target if exchange.options.bodily is Move.GRAPPLE else None
    holds = (e for e in who.effects if e.condition is Condition.HOLDING and e.foe != regrips)
    needs_one = regrips is not None or is_held(who.sheet, exchange.attack)
    return needs_one and sum(hold.level for hold in holds) >= max(1, len(arms_of(who)))


def bodily_attack(who: Combatant, move: Move, options: AttackOptions) -> Attack:
    damage = ""
    if move is Move.SLAM and options.yards:
        damage = f"{_with_sumo(who, slam_dice(who.sheet.hp, options.yards))} cr"
    elif move is Move.SHOVE:
        weaker = -1 if hands_used(who, options) == 1 else 0
        damage = f"{_with_sumo(who, thrust(max(1, muscle(who))), weaker)} cr nw"
    skill = best_of_dx_and(who, _SKILLS[move]).amount
    return Attack(name=move.rule.name, damage=damage, skill=skill, natural=True, reach="C")


def slam_dice(hp: int, speed: float) -> Dice:
    dice = hp * Fraction(str(speed)) / 100
    if dice >= 1:
        return Dice.of(math.floor(dice + Fraction(1, 2)))
    return Dice.of(1, -3 if dice <= Fraction(1, 4) else -2 if dice <= Fraction(1, 2) else -1)


def check_close_combat(who: Combatant, target: Combatant, options: AttackOptions) -> None:
    move = Move.DISARM if Move.DISARM in options.moves else options.bodily
    if move is None:
        return
    is_too_thin = target.sheet.has(Trait.DIFFUSE) and not who.sheet.has(Trait.DIFFUSE)
    if is_too_thin and move in (Move.GRAPPLE, Move.SLAM):
        raise InputError(f"{target.name} is Diffuse, and cannot be held or slammed")
    if move is Move.DISARM and not weapon_to_drop(target):
        raise InputError(f"{target.name} has no weapon in hand")
    if move is Move.SLAM and not options.yards:
        raise InputError("Give the closing speed in yards a second, such as @5")
    if options.location == LARGE_AREA:
        raise InputError(f"A {move} cannot cover a large area")
    if move is not Move.GRAPPLE and options.location not in (None, target.sheet.body.core.id):
        raise InputError(f"A {move} takes no location")


def to_grapple(
    who: Combatant, target: Combatant, location: Location | None, options: AttackOptions
) -> Iterator[Term]:
    """In place of the location's penalty and the target's size."""
    if location and options.location:
        yield Term(Source.AIMED_AT, location.penalty // 2, location.name)
    yield circumstance("Extra arms", 2 * max(0, hands_used(who, options) - 2))
    yield circumstance("Larger", max(0, who.sheet.sm - target.sheet.sm))


def modes_in_hand(who: Combatant) -> list[Attack]:
    weapon = weapon_to_drop(who)
    return [one for one in who.sheet.attacks if one.weapon == weapon]


def to_strike_the_weapon(attack: Attack, target: Combatant) -> Iterator[Term]:
    """In place of the location's penalty and the target's size."""
    reach = max(map(_length, modes_in_hand(target)), default=1)
    yield circumstance("At the weapon", -5 + min(2, reach))
    yield circumstance("No fencing weapon", 0 if attack.is_fencing else -2)


def _length(mode: Attack) -> int:
    """In yards. Reach C and a pistol are 0, and a reach that is not given is 1."""
    if mode.is_ranged:
        return 2 if mode.hands == 2 or not (mode.gun or mode.thrown) else 0
    reaches = [int(one) for one in re.findall(r"[0-9]+", mode.reach)]
    return max(reaches, default=0 if "c" in mode.reach.casefold() else 1)


def _with_sumo(who: Combatant, dice: Dice, per_die: int = 0) -> Dice:
    return dice.plus(Dice(add=(per_die + training(who, "Sumo")) * dice.total_dice))
