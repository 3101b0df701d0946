"""Turns a line such as `o3 9c la` into a hit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracker.dice.damage import Damage, DamageType, Quantity, Tag
from tracker.dice.parser import MAX_LENGTH, parse_damage, parse_divisor, read_damage, tidy
from tracker.dice.rolling import Roller
from tracker.entry.context import AmbiguousLineError
from tracker.entry.hit_words import RANDOM, Words, sort_words
from tracker.entry.names import matching_names
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike, default_attacker, usable_attacks
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.hit import Hit
from tracker.model.sheet import Attack
from tracker.rules.anatomy import random_location

_DIVISOR = re.compile(r"\(\s*([0-9.,/½]+|inf\w*|∞)\s*\)")
# "2d + 1" is one word; the sign in "pi+ 9" is not part of a sum.
_SPACED_SIGN = re.compile(r"([0-9)]|[0-9]d|\bsw|\bthr)\s*([+x-])\s*(?=[0-9(]|d[0-9])")
_BETWEEN_WORDS = re.compile(r"\s+|,(?![0-9]{3})|(?=[=@])")
_LONGEST_NAME = 6


class NoDamageYetError(InputError):
    def __init__(self, target: Combatant, location: str | None) -> None:
        super().__init__(f"{target.name}: now the damage, such as 9c or 2d+1 imp")
        self.target = target
        self.location = location


class _Reading(NamedTuple):
    target: Combatant | None
    words: Words
    rest: list[str]
    name_guessed: bool

    @property
    def doubt(self) -> tuple[int, ...]:
        """The lowest is what the GM meant: `orc 3 9` is Orc 3, not a burst on some orc."""
        words = self.words
        guesses = words.guesses + self.name_guessed
        return len(words.unknown), len(words.problems), guesses, len(words.amounts)


def read_hit(line: str, encounter: Encounter, picked: Sequence[str], action_id: str) -> Strike:
    selected = next(iter(picked), None)
    if len(line) > MAX_LENGTH:
        raise InputError(f"The line is longer than {MAX_LENGTH} characters")
    text = tidy(line)
    divisors = _DIVISOR.findall(text)
    if len(divisors) > 1:
        raise InputError("There are two armor divisors")
    words = _BETWEEN_WORDS.split(_SPACED_SIGN.sub(r"\1\2", _DIVISOR.sub(" ", text)))
    readings = list(_readings([word for word in words if word], encounter, selected))
    least = min(reading.doubt for reading in readings)
    tied = [reading for reading in readings if reading.doubt == least]
    best = {reading.target.id: reading for reading in reversed(tied) if reading.target}
    reading = next(iter(best.values()), tied[0])
    _check_understood(reading, encounter)
    if len(best) > 1:
        choices = {}
        for who in (one for one in encounter.combatants if one.id in best):
            label = f"{who.name} (the picked row)" if best[who.id] is readings[0] else who.name
            # Without its brackets, so that "Orc (2)" does not read back as an armor divisor.
            name = re.sub(r"[()]", "", who.name)
            choices[label] = " ".join([name, *best[who.id].rest, *(f"({d})" for d in divisors)])
        raise AmbiguousLineError(choices)
    if reading.target is None:
        raise InputError("Name a target, or pick a row")
    divisor = parse_divisor(divisors[0]) if divisors else None
    return _strike(reading.target, reading.words, divisor, encounter, action_id)


def _check_understood(reading: _Reading, encounter: Encounter) -> None:
    if reading.words.unknown:
        word = reading.words.unknown[0]
        if reading.target and matching_names(word, tuple(who.name for who in encounter.combatants)):
            raise InputError("A line has one target; for several, use Fight > Burst or Blast")
        raise InputError(f"“{word}” is not a name, damage, type, location or attack")
    if reading.words.problems:
        raise InputError(reading.words.problems[0])


def _readings(words: list[str], encounter: Encounter, selected: str | None) -> Iterator[_Reading]:
    default = encounter.get(selected)
    # With no row picked, any body will do to tell a location from a word that means nothing.
    like = default or next(iter(encounter.combatants), None)
    actor = encounter.get(encounter.turn)
    attacks = actor.sheet.attacks if actor else ()
    unnamed = sort_words(words, like.sheet.body if like else None, attacks)
    yield _Reading(default, unnamed, words, name_guessed=default is None)
    names = tuple(who.name for who in encounter.combatants)
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            rest = words[:start] + words[end:]
            # Fifty orcs have one body between them, as far as these words go.
            sorted_for: dict[object, Words] = {}
            for index, exact in matching_names(" ".join(words[start:end]), names):
                who = encounter.combatants[index]
                places = tuple((one.id, one.name) for one in who.sheet.body.locations)
                if places not in sorted_for:
                    sorted_for[places] = sort_words(rest, who.sheet.body, attacks)
                yield _Reading(who, sorted_for[places], rest, name_guessed=not exact)


def _strike(
    target: Combatant, words: Words, divisor: Quantity | None, encounter: Encounter, action_id: str
) -> Strike:
    attacker = default_attacker(encounter, target.id)
    st = attacker.sheet.st if attacker else None
    attacks = list(usable_attacks(attacker)) if attacker else []
    usual, usual_damage = attacks[0] if attacks and not words.type else (None, None)
    if words.attack:
        usual, usual_damage = words.attack, parse_damage(words.attack.damage, st)
    amounts = words.amounts
    if not amounts and usual_damage and (words.attack or words.rolls):
        amounts = [str(usual_damage.amount)] * max(1, len(words.rolls))
    if not amounts:
        raise NoDamageYetError(target, words.places[0][0] if words.places else None)
    kind, tags = words.type or DamageType.CRUSHING, words.tags
    if usual_damage:
        kind, divisor = words.type or usual_damage.type, divisor or usual_damage.divisor
        tags = tags | (usual_damage.tags - (set() if words.attack else {Tag.EXPLOSION}))
    texts = [
        replace(read_damage(amount, st), type=kind, divisor=divisor, tags=frozenset(tags)).written()
        for amount in amounts
    ]
    damages = [parse_damage(text, st) for text in texts]
    known = usual or next((attack for attack, damage in attacks if damage == damages[0]), None)
    options = {"gun": bool(known and known.gun), "attacker_st": st} | words.options
    rolls = _rolls(words, damages)
    blows = []
    for index, place in enumerate(_places(words, len(texts))):
        if place == RANDOM:
            place = random_location(target, Roller(action_id).within(str(index)))[1].id
        hit = Hit(damage=texts[index], location=place, roll=rolls[index], **options)
        blows.append(Blow(target=target.id, hit=hit))
    attack = known or Attack(name="Last attack", damage=texts[0], gun=blows[0].hit.gun)
    return Strike(
        id=action_id, blows=tuple(blows), attacker=attacker.id if attacker else None, attack=attack
    )


def _rolls(words: Words, damages: list[Damage]) -> list[int | None]:
    if not words.rolls:
        return [None] * len(damages)
    if len(words.rolls) != len(damages) or any(damage.amount.is_flat for damage in damages):
        raise InputError("Each =total needs its own dice, as in 2d+1 =9")
    return list(words.rolls)


def _places(words: Words, hits: int) -> list[str | None]:
    """One location serves a whole burst, unless it stands between two of the amounts."""
    if len(words.places) == hits:
        return [place for place, _ in words.places]
    if len(words.places) == 1 and words.places[0][1] in (0, hits):
        return [words.places[0][0]] * hits
    places: list[str | None] = [None] * hits
    for place, amounts_before in words.places:
        if not amounts_before or places[amounts_before - 1]:
            raise InputError("Give one location for all hits, or one after each amount")
        places[amounts_before - 1] = place
    return places
