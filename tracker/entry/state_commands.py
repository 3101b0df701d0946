"""The commands that set a combatant's state, or give aid."""

import contextlib
from typing import Literal

from tracker.entry.arguments import location_of, one_of, whole_number
from tracker.entry.context import Context, Intent
from tracker.entry.whom import Whom, ids_of, with_whom
from tracker.errors import InputError
from tracker.fight.care import Aid, GiveAid, Heal, Repair
from tracker.fight.direct_edits import SetState
from tracker.model.combatant import Posture
from tracker.model.conditions import Condition, Group
from tracker.model.effect import Effect, effect_of
from tracker.model.traits import TRAITS, Trait
from tracker.rules.effects import ready_made

_State = Posture | Effect | Trait | Literal["dying"]
_STATES: dict[str, _State] = {
    **{posture.value: posture for posture in Posture},
    "lying": Posture.PRONE,
    **{one.name.lower(): one for one in ready_made() if one.rule.group is not Group.EFFECT},
    **{
        one.label.lower(): one
        for one, rule in TRAITS.items()
        if rule.is_tolerance or rule.is_always_a_form
    },
    "too tired to act": effect_of(Condition.TOO_TIRED_TO_ACT),
    "disabled": effect_of(Condition.UNCONSCIOUS),
    "wrecked": effect_of(Condition.DEAD),
    "dying": "dying",
}


def set_state(holds: bool, text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> SetState | None:
        change = SetState(id=context.action_id, combatants=ids_of(whom))
        own = [] if holds else [effect for who in whom for effect in who.effects]
        effects = {one.name.lower(): one for one in (*ready_made(), *context.effects, *own)}
        match state := _state_or_effect(rest, effects):
            case Effect() if holds:
                return change.but(effects=[state])
            case Effect():
                alike = [one.key for one in own if one.name.lower() == state.name.lower()]
                return change.but(drop_effects=alike or [state.key])
            case Trait():
                return change.but(forms={state: holds})
            case "dying":
                return change.but(dying=holds)
            case _ if holds:
                return change.but(posture=state)
        # Unsetting a posture must leave any other one alone.
        ids = [who.id for who in whom if who.posture is state]
        return change.but(combatants=ids, posture=Posture.STANDING) if ids else None

    return with_whom("set" if holds else "unset", text.split(), context, read)


def _state_or_effect(words: list[str], effects: dict[str, Effect]) -> _State | Effect:
    """A word that is short for both means the state."""
    if effect := effects.get(" ".join(words).lower()):
        return effect
    with contextlib.suppress(InputError):
        return one_of(words, _STATES, "")
    options: dict[str, _State | Effect] = {**effects, **_STATES}
    return one_of(words, options, "a posture, a condition, a maneuver, a form or an effect")


def change_fp(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> SetState:
        amount = whole_number(rest, "the FP, such as -3 or +2")
        return SetState(id=context.action_id, combatants=ids_of(whom), fp_change=amount)

    return with_whom("fp", text.split(), context, read)


def heal(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> Heal:
        hp, location = whole_number(rest[:1], "the HP to heal"), location_of(rest[1:], whom)
        if hp < 1:
            raise InputError("Heal 1 HP or more")
        return Heal(id=context.action_id, patients=ids_of(whom), location=location, hp=hp)

    return with_whom("heal", text.split(), context, read)


def repair(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> Repair:
        return Repair(id=context.action_id, patients=ids_of(whom), location=location_of(rest, whom))

    return with_whom("repair", text.split(), context, read)


def give_aid(aid: Aid, text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> GiveAid:
        return GiveAid(
            id=context.action_id,
            aid=aid,
            patients=ids_of(whom),
            skill=whole_number(rest[:1], "the helper's skill"),
            location=location_of(rest[1:], whom),
        )

    return with_whom(aid, text.split(), context, read)
