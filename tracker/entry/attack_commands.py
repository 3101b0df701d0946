"""The commands that attack, and that prepare an attack."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.entry.arguments import one_of
from tracker.entry.attack_options import split_words
from tracker.entry.attack_words import read_words
from tracker.entry.context import Context, Intent
from tracker.entry.names import matching_attacks
from tracker.entry.whom import acting, named_after
from tracker.errors import InputError
from tracker.fight.attacking import (
    Evaluate,
    MakeAttack,
    Ready,
    Reload,
    TakeAim,
    attack_at,
    usual_target,
)
from tracker.fight.contests import Feint
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.exchange import AttackOptions
from tracker.rules.armament import attacks_of, shots_left, usual_attack
from tracker.text import listed


class _Facing(NamedTuple):
    who: Combatant
    target: Combatant
    attack: int | None
    options: AttackOptions


def attack(text: str, context: Context) -> Intent:
    who, target, index, options = _facing("attack", text, context)
    return MakeAttack(
        id=context.action_id,
        combatant=who.id,
        target=target.id,
        attack=_weapon(who, index, context, "attack", lambda _: True),
        options=options,
    )


def aim(text: str, context: Context) -> TakeAim:
    who, target, index, options = _facing("aim", text, context)
    _no_options(options.but(yards=None))
    return TakeAim(
        id=context.action_id,
        combatant=who.id,
        target=target.id,
        attack=_weapon(who, index, context, "ranged attack", lambda one: one.is_ranged),
        yards=options.yards,
    )


def evaluate(text: str, context: Context) -> Evaluate:
    who, target, _, options = _facing("evaluate", text, context)
    _no_options(options)
    return Evaluate(id=context.action_id, combatant=who.id, target=target.id)


def feint(text: str, context: Context) -> Feint:
    who, target, index, options = _facing("feint", text, context)
    _no_options(options)
    index = _weapon(who, index, context, "melee attack", lambda one: not one.is_ranged)
    return Feint(id=context.action_id, combatant=who.id, target=target.id, attack=index)


def reload(text: str, context: Context) -> Reload:
    who, words = _doer("reload", text, context)
    attacks = attacks_of(who)
    named = matching_attacks(" ".join(words), attacks) if words else []
    if words and not named:
        raise InputError(f"“{' '.join(words)}” is not an attack of {who.name}")
    spent = [n for n in named if shots_left(who, attacks[n]) != attacks[n].shots] or named
    if len({attacks[index].magazine for index in spent}) > 1:
        names = listed([attacks[index].name for index in spent], "or")
        raise InputError(f"“{' '.join(words)}” could be {names}")
    index = _weapon(
        who,
        next(iter(spent), None),
        context,
        "weapon to reload",
        lambda one: shots_left(who, one) != one.shots,
    )
    return Reload(id=context.action_id, combatant=who.id, attack=index)


def ready(text: str, context: Context) -> Intent:
    who, words = _doer("ready", text, context)
    mishaps = {who.sheet.weapon_name(weapon): weapon for weapon in who.tactics.mishaps}
    weapon = one_of(words, mishaps, "a weapon to ready") if words and mishaps else None
    return Ready(id=context.action_id, combatant=who.id, weapon=weapon)


def _doer(command: str, text: str, context: Context) -> tuple[Combatant, list[str]]:
    """Whoever is acting, or is named at the end after `by`; and the other words."""
    who, words = named_after("by", command, split_words(text), context)
    return who or acting(context), words


def _facing(command: str, text: str, context: Context) -> _Facing:
    who, words = _doer(command, text, context)
    encounter = context.encounter
    shown = encounter.get(context.target) if who.id == encounter.turn else None
    said = read_words(command, words, who, encounter, shown or usual_target(who, encounter))
    if said.target is None:
        raise InputError(f"Name {who.name}’s target")
    return _Facing(who, said.target, said.attack, said.options)


def _weapon(
    who: Combatant, named: int | None, context: Context, what: str, fits: Callable[[Attack], bool]
) -> int:
    if named is not None:
        return named
    is_on_the_card = who.id == context.encounter.turn
    if is_on_the_card and context.attack is not None and fits(attack_at(who, context.attack)):
        return context.attack
    if (index := usual_attack(who, fits)) is None:
        raise InputError(f"{who.name} has no {what}")
    return index


def _no_options(options: AttackOptions) -> None:
    if options != AttackOptions():
        raise InputError("A location and the options go with the attack itself")
