"""The commands for effects, cover, reserves and spells."""

import re
from collections.abc import Iterable
from itertools import takewhile

from tracker.dice.parser import tidy
from tracker.entry.arguments import location_of, no_more, one_of, whole_number
from tracker.entry.context import AmbiguousLineError, Context, Intent
from tracker.entry.effect_words import changed_by, lasting, read_effect, split_name
from tracker.entry.names import abbreviates, words_of
from tracker.entry.whom import Whom, acting, ids_of, named_after, with_whom
from tracker.errors import InputError
from tracker.fight.direct_edits import SetState, bring_in_reserves, next_wave
from tracker.fight.spells import CastSpell
from tracker.model.armor import ArmorPiece
from tracker.model.combatant import Combatant, Side
from tracker.model.effect import Effect
from tracker.model.sheet import Spell
from tracker.rules.armament import takes_points
from tracker.rules.effects import is_the_gms_own, ready_made
from tracker.text import few_names


def effect(text: str, context: Context) -> Intent:
    counter, words = named_after("by", "effect", text.split(), context)

    def read(whom: Whom, rest: list[str]) -> SetState:
        if not split_name(" ".join(rest))[0]:
            names = few_names([who.name for who in whom])
            raise InputError(f"Give the effect on {names} a name, as in Shielded defenses+2 60s")
        own = whom[0].effects if len(whom) == 1 else ()
        made = read_effect(" ".join(rest), (*own, *context.effects, *ready_made()))
        made = made.but(counted_by=counter.id) if counter else made
        return SetState(id=context.action_id, combatants=ids_of(whom), effects=(made,))

    def own_words(rest: list[str]) -> list[str]:
        name = split_name(" ".join(rest))[0]
        in_force = (one for who in context.encounter.combatants for one in who.effects)
        known = {one.name.casefold() for one in (*in_force, *context.effects, *ready_made())}
        return [] if name.casefold() in known else name.split()

    return with_whom("effect", words, context, read, own_words=own_words)


def show_effect(shown: bool, text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> SetState:
        held = {one.name: one for who in whom for one in who.effects}
        names = few_names([who.name for who in whom])
        if not held:
            raise InputError(f"There is no effect on {names}")
        meant = one_of(rest, held, "an effect", names)
        if not is_the_gms_own(meant):
            raise InputError(f"The players are always told of {meant.name}")
        change = SetState(id=context.action_id, combatants=ids_of(whom))
        return change.but(show_effects={meant.key: shown})

    return with_whom("show" if shown else "hide", text.split(), context, read)


def cover(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> SetState:
        change = SetState(id=context.action_id, combatants=ids_of(whom), cover="none")
        if rest[:1] in (["none"], ["off"], ["0"]):
            no_more(rest[1:])
            return change
        dr = whole_number(rest[:1], "the cover's DR, or none")
        if dr < 0:
            raise InputError("The DR of cover is 0 or more")
        places = [one for word in _phrases(rest[1:]) for one in _locations(word, whom)]
        return change.but(cover=ArmorPiece(name="Cover", dr=dr, locations=tuple(places) or None))

    return with_whom("cover", text.lower().split(), context, read)


def reinforce(text: str, context: Context) -> Intent:
    def read(whom: Whom, rest: list[str]) -> SetState:
        no_more(rest)
        return bring_in_reserves(whom).but(id=context.action_id)

    if not (words := text.split()):
        return bring_in_reserves(next_wave(context.encounter.combatants)).but(id=context.action_id)
    return with_whom("reinforce", words, context._replace(picked=()), read)


def cast(text: str, context: Context) -> Intent:
    caster, words = named_after("by", "cast", text.split(), context)
    caster = caster or acting(context)
    spells = {spell.name: spell for spell in caster.sheet.spells}
    if not spells:
        raise InputError(f"{caster.name} has no spells on the sheet")
    length = _length_of_name(words, spells)
    spell, rest = one_of(words[:length], spells, "a spell", caster.name), words[length:]
    figures = list(takewhile(lambda word: re.fullmatch(r"[+-]?[0-9]{1,3}", tidy(word)), rest))
    if lasting(" ".join(rest[len(figures) - 1 : len(figures) + 1])):
        figures = figures[:-1]
    costs = [int(word) for word in figures if word.isdecimal()]
    no_more(list(map(str, costs[1:])))
    cost = costs[0] if costs else usual_cost(caster, spell)
    if cost is None:
        raise InputError(f"Give the FP that {spell.name} costs; the sheet says “{spell.cost}”")
    casting = CastSpell(
        id=context.action_id,
        combatant=caster.id,
        spell=spell.name,
        cost=cost,
        modifier=sum(int(tidy(word)) for word in figures if not word.isdecimal()),
    )

    def leaving(whom: Whom, changes: list[str]) -> CastSpell:
        left = changed_by(usual_effect(caster, spell, context.effects), " ".join(changes))
        return casting.but(subjects=ids_of(whom), effect=left)

    rest = rest[len(figures) :]
    if [word.lower() for word in rest[:1]] != ["on"]:
        return leaving((caster,), rest) if rest else casting
    start = " ".join(["cast", *words[: len(words) - len(rest) + 1]])
    try:
        return with_whom(start, rest[1:], context, leaving)
    except AmbiguousLineError as error:
        lines = {name: f"{line} by {caster.name}" for name, line in error.choices.items()}
        raise AmbiguousLineError(lines) from None


def is_missile(caster: Combatant, spell: Spell) -> bool:
    attacks = (mode for one in caster.sheet.weapons if one.name == spell.name for mode in one.modes)
    return any(takes_points(caster, attack) for attack in attacks)


def usual_cost(caster: Combatant, spell: Spell) -> int | None:
    """None where the sheet gives no plain number. A missile's energy is paid by its attack."""
    if is_missile(caster, spell):
        return 0
    return int(spell.cost) if re.fullmatch(r"[0-9]{1,3}", spell.cost.strip()) else None


def usual_effect(caster: Combatant, spell: Spell, known: Iterable[Effect]) -> Effect:
    """A player's own spell is no secret."""
    kept = (one for one in known if one.name.casefold() == spell.name.casefold())
    left = next(kept, None) or Effect(name=spell.name, seconds=lasting(spell.duration))
    return left.but(shown=caster.side is Side.PARTY)


def _length_of_name(words: list[str], spells: Iterable[str]) -> int:
    """As many words as are short for some spell."""
    names = [words_of(name) for name in spells]
    lengths = (
        length
        for length in range(len(words), 0, -1)
        if words_of(words[length - 1]) and not re.search(r"[+=]|-[0-9]", tidy(words[length - 1]))
        if any(abbreviates(words_of(" ".join(words[:length])), name) for name in names)
    )
    return next(lengths, 1)


def _phrases(words: list[str]) -> list[str]:
    """Each location: a word, or a side and a word."""
    return re.findall(r"(?:(?:left|right) )?[^\s,]+", " ".join(words))


def _locations(phrase: str, whom: Whom) -> list[str]:
    """`legs` and `leg` are both legs."""
    roles = {one.role for who in whom for one in who.sheet.body.locations}
    singular = "foot" if phrase == "feet" else phrase.removesuffix("s")
    named = [role.value for role in roles if role in (phrase, singular)]
    return named or [str(location_of(phrase.split(), whom))]
