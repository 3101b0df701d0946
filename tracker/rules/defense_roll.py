"""The defenses that are open against one attack, and what making one uses up."""

from collections.abc import Iterator, Sequence
from typing import get_args

from tracker.errors import InputError
from tracker.model.answer import Answer, GivingGround
from tracker.model.attack import Attack, Feature
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.exchange import Defense, Exchange
from tracker.model.roll import DefenseCheck, DefenseChoice, Outcome
from tracker.model.switches import Switches
from tracker.model.term import Source, Term
from tracker.model.traits import Trait
from tracker.model.vocabulary import Stat
from tracker.rules.armament import is_a_master
from tracker.rules.modifiers import can_retreat
from tracker.rules.status import defenses_by_weapon, is_in_agony
from tracker.text import listed

_PER_EARLIER_PARRY = 4


def defense_choices(
    defender: Combatant, attacker: Combatant, exchange: Exchange, rules: Switches
) -> tuple[DefenseChoice, ...]:
    """The best of each legal defense, and again with a retreat or a drop where one can be had."""
    if exchange.options.facing == "behind":
        return ()
    ways = [list(_ways(defender, attacker, exchange, rules, one)) for one in get_args(Defense)]
    standing = [highest(choices) for choices in ways if choices]
    if why_no_giving_ground(defender, exchange, rules):
        return tuple(standing)
    is_ranged = exchange.attack.is_ranged
    yielding = [
        highest([_giving_ground(one, is_ranged) for one in choices])
        for choices in ways
        if choices and (choices[0].defense == "dodge" or not is_ranged)
    ]
    if _retreat_holds(defender, exchange, rules):
        return tuple(choice.but(gives_ground=False) for choice in yielding)
    return (*standing, *yielding)


def highest(choices: Sequence[DefenseChoice]) -> DefenseChoice:
    """On a tie, the first: Dodge, and then Parry."""
    return max(choices, key=lambda choice: choice.target)


def usual_choice(choices: Sequence[DefenseChoice]) -> DefenseChoice:
    return highest([choice for choice in choices if not choice.gives_ground])


def way_to_give_ground(exchange: Exchange) -> GivingGround:
    return "drop" if exchange.attack.is_ranged else "retreat"


def chosen(
    defender: Combatant, check: DefenseCheck, answer: Answer, rules: Switches
) -> DefenseChoice:
    """Raises InputError, with the cause, for a defense that is not open."""
    exchange, gives_ground = check.exchange, answer.giving_ground is not None
    if gives_ground and answer.giving_ground != way_to_give_ground(exchange):
        kind = "a ranged attack" if exchange.attack.is_ranged else "a melee attack"
        raise InputError(f"There is no {answer.giving_ground} against {kind}")
    if _retreat_holds(defender, exchange, rules):
        gives_ground = False
    if gives_ground and (cause := why_no_giving_ground(defender, exchange, rules)):
        raise InputError(f"{defender.name} cannot {answer.giving_ground} {cause}")
    open_to_it = [one for one in check.choices if one.gives_ground == gives_ground]
    if fitting := [one for one in open_to_it if answer.defense in (None, one.defense)]:
        return highest(fitting)
    others = listed([one.defense for one in open_to_it], "or")
    raise InputError(f"{defender.name} cannot {answer.defense} this, but can {others}")


def why_no_giving_ground(who: Combatant, exchange: Exchange, rules: Switches) -> str | None:
    """It fits after "cannot retreat" or "cannot drop"."""
    if exchange.attack.is_ranged:
        if who.sheet.has(Trait.VEHICLE):
            return "as a vehicle"
        return "when already prone" if who.posture is Posture.PRONE else None
    if who.tactics.retreated_from not in (None, exchange.attacker):
        return "from a second attacker"
    if not can_retreat(who) or is_in_agony(who, rules):
        return "while stunned, held, in Agony, sitting or kneeling, or after Move and Attack"
    return None


def hits_avoided(choice: DefenseChoice, outcome: Outcome, hits: int) -> int:
    if not outcome.success:
        return 0
    if choice.defense != "dodge":
        return 1
    return hits if outcome.critical else min(hits, 1 + outcome.margin)


def after_defending(
    who: Combatant, exchange: Exchange, choice: DefenseChoice, rules: Switches
) -> Combatant:
    tactics = who.tactics
    if exchange.attack.is_ranged:
        who = who.but(posture=Posture.PRONE) if choice.gives_ground else who
    elif choice.gives_ground or _retreat_holds(who, exchange, rules):
        who = who.gaining(Condition.RETREATING).change_tactics(retreated_from=exchange.attacker)
    if choice.defense == "parry":
        weapon = _weapon_name(choice.weapon)
        parries = {**tactics.parries, weapon: tactics.parries.get(weapon, 0) + 1}
        who = who.change_tactics(parries=parries)
    return who.change_tactics(
        aim=None, has_blocked=tactics.has_blocked or choice.defense == "block"
    )


def _retreat_holds(who: Combatant, exchange: Exchange, rules: Switches) -> bool:
    if exchange.attack.is_ranged or not who.is_(Condition.RETREATING):
        return False
    return not why_no_giving_ground(who, exchange, rules)


def _ways(
    defender: Combatant,
    attacker: Combatant,
    exchange: Exchange,
    rules: Switches,
    defense: Defense,
) -> Iterator[DefenseChoice]:
    """One for each weapon that can make the defense, without giving ground."""
    attack, options, tactics = exchange.attack, exchange.options, defender.tactics
    is_parry = defense == "parry"
    if is_parry and attack.is_ranged and not attack.thrown:
        return
    if defense == "block" and (attack.gun or tactics.has_blocked):
        return
    for weapon, figure in defenses_by_weapon(defender, rules, Stat(defense)):
        if figure.hindrance or (is_parry and _weapon_name(weapon) in tactics.unbalanced):
            continue
        score, *terms = (term for term in figure.terms if term.source is not Source.RETREAT)
        if attack.gun and all(term.source is not Source.NO_SHIELD for term in terms):
            terms.append(Term(Source.NO_SHIELD, -defender.sheet.db))
        terms += (
            Term(Source.DECEPTIVE, -options.deceptive),
            Term(Source.TELEGRAPHIC, 2 if options.telegraphic else 0),
            Term(Source.FEINT, -attacker.tactics.feint_against(defender.id)),
            Term(Source.FROM_THE_SIDE, -2 if options.facing == "side" else 0),
        )
        if is_parry:
            terms += (
                _earlier_parries(defender, weapon),
                Term(Source.THROWN_WEAPON, -1 if attack.thrown else 0),
            )
        counted = (score, *(term for term in terms if term.amount))
        yield DefenseChoice(defense=defense, weapon=weapon, terms=counted)


def _giving_ground(choice: DefenseChoice, is_ranged: bool) -> DefenseChoice:
    parries_nimbly = choice.defense == "parry" and _parries_nimbly(choice.weapon)
    bonus = 3 if choice.defense == "dodge" or parries_nimbly else 1
    term = Term(Source.DROP if is_ranged else Source.RETREAT, bonus)
    return choice.but(terms=(*choice.terms, term), gives_ground=True)


def _earlier_parries(who: Combatant, weapon: Attack | None) -> Term:
    each = _PER_EARLIER_PARRY
    if weapon and weapon.is_fencing:
        each //= 2
    if is_a_master(who.sheet):
        each //= 2
    made = who.tactics.parries.get(_weapon_name(weapon), 0)
    return Term(Source.EARLIER_PARRIES, -each * made, made)


def _parries_nimbly(weapon: Attack | None) -> bool:
    return weapon is not None and (weapon.is_fencing or Feature.NIMBLE in weapon.features)


def _weapon_name(weapon: Attack | None) -> str:
    return weapon.weapon if weapon else ""
