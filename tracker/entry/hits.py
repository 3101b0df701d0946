"""Turns a line such as `o3 9c la` into a hit. One that can be read two ways asks which."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tracker.dice.damage import Damage, DamageType, Tag
from tracker.dice.parser import MAX_LENGTH, parse_damage, read_damage, tidy
from tracker.dice.rolling import Roller
from tracker.entry.context import AmbiguousLineError
from tracker.entry.hit_target import PICKED, Reading, attacks_at_hand, read_targets
from tracker.entry.hit_words import DIVISOR, Words
from tracker.errors import InputError
from tracker.fight.strike import Blow, Strike, default_attacker, usable_attacks
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.exchange import RANDOM
from tracker.model.hit import Hit
from tracker.model.switches import Switches
from tracker.rules.anatomy import random_location
from tracker.rules.armament import why_unusable
from tracker.rules.preparation import prepare_hit

# "2d + 1" is one word; the sign in "pi+ 9" is not part of a sum.
_SPACED_SIGN = re.compile(r"([0-9)]|[0-9]d|\bsw|\bthr)\s*([+x-])\s*(?=[0-9(]|d[0-9])")
_BETWEEN_WORDS = re.compile(
    r"\s+|,(?![0-9])|(?<![0-9]),|(?<=[0-9]),(?![0-9]{3}|[0-9]+\))|(?=[=@?])|(?<=\?)"
)


class NoDamageYetError(InputError):
    def __init__(self, target: Combatant, location: str | None) -> None:
        super().__init__(f"{target.name}: now the damage, such as 9c or 2d+1 imp")
        self.target = target
        self.location = location


def read_hit(line: str, encounter: Encounter, picked: Sequence[str], action_id: str) -> Strike:
    if len(line) > MAX_LENGTH:
        raise InputError(f"The line is longer than {MAX_LENGTH} characters")
    text = DIVISOR.sub(r" (\1) ", _SPACED_SIGN.sub(r"\1\2", tidy(line)))
    readings = read_targets(
        [word for word in _BETWEEN_WORDS.split(text) if word], encounter, picked
    )
    first, *others = (
        _strike(reading, encounter, action_id, whom=PICKED if readings[1:] else None)
        for reading in readings
    )
    return first.but(blows=[blow for strike in (first, *others) for blow in strike.blows])


def _strike(reading: Reading, encounter: Encounter, action_id: str, whom: str | None) -> Strike:
    """`whom` stands for the target in a line that is offered back."""
    target, words = reading.target, reading.words
    assert target
    whom = whom or target.name
    attacker = default_attacker(encounter, target.id)
    st = attacker.sheet.st if attacker else None
    attacks = list(usable_attacks(attacker)) if attacker else []
    usual, usual_damage = attacks[0] if attacks and not words.type else (None, None)
    if words.attacks:
        usual = _named_attack(reading, attacks_at_hand(encounter), whom)
        actor = encounter.find(encounter.turn or "")
        if cause := why_unusable(actor, usual):
            raise InputError(f"{actor.name} cannot use {usual.name}: {cause}")
        usual_damage = parse_damage(usual.damage, actor.sheet.st)
    amounts = words.amounts
    if not amounts and usual_damage and (words.attacks or words.rolls or words.count):
        amounts = [str(usual_damage.amount)] * max(1, len(words.rolls))
    if words.count and amounts:
        if len(amounts) not in (1, words.count):
            raise InputError(f"x{words.count} does not agree with the {len(amounts)} hits given")
        amounts = amounts if amounts[1:] else amounts * words.count
    if not amounts:
        raise NoDamageYetError(target, words.places[0][0] if words.places else None)
    texts = [_damage_text(amount, words, usual_damage, st) for amount in amounts]
    damages = [parse_damage(text, st) for text in texts]
    known = usual or next((attack for attack, damage in attacks if damage == damages[0]), None)
    options = {"gun": bool(known and known.gun), "attacker_st": st} | words.options
    rolls = _rolls(words, damages)
    blows = []
    for index, place in enumerate(_places(words, len(texts))):
        if place == RANDOM:
            place = random_location(target, Roller(action_id).within(f"{target.id} {index}"))[1].id
        hit = Hit(damage=texts[index], location=place, roll=rolls[index], **options)
        blows.append(Blow(target=target.id, hit=hit))
    if usual_damage and not words.type:
        _check_armor_comes_off_once(reading, blows[0].hit, usual_damage, encounter.rules, whom)
    attack = known or Attack(name="Last attack", damage=texts[0], gun=blows[0].hit.gun)
    return Strike(
        id=action_id, blows=tuple(blows), attacker=attacker.id if attacker else None, attack=attack
    )


def _damage_text(amount: str, words: Words, usual: Damage | None, st: int | None) -> str:
    kind, divisor, tags = words.type or DamageType.CRUSHING, words.divisor, words.tags
    if usual:
        kind, divisor = words.type or usual.type, divisor or usual.divisor
        tags = tags | (usual.tags - (set() if words.attacks else {Tag.EXPLOSION}))
    read = read_damage(amount, st)
    return replace(read, type=kind, divisor=divisor, tags=frozenset(tags)).written()


def _named_attack(reading: Reading, attacks: Sequence[Attack], whom: str) -> Attack:
    words = reading.words
    typed = [n for n in words.attacks if words.type in tidy(attacks[n].damage).split()]
    fitting = typed or words.attacks
    if not fitting[1:]:
        return attacks[fitting[0]]
    rest = [word for index, word in enumerate(reading.rest) if index not in words.attack_words]
    raise AmbiguousLineError(
        {
            f"#{n + 1} {attacks[n].name}, {attacks[n].damage}": " ".join([whom, f"#{n + 1}", *rest])
            for n in fitting
        }
    )


def _check_armor_comes_off_once(
    reading: Reading, hit: Hit, weapon: Damage, rules: Switches, whom: str
) -> None:
    """Under armor dice, a gun's number may have been rolled on what the armor left."""
    amounts = reading.words.amounts
    if not (reading.target and hit.gun and amounts and all(map(str.isdecimal, amounts))):
        return
    shot = prepare_hit(reading.target, hit.but(damage=str(weapon)), rules, Roller())
    dice = shot.to_roll if shot.shot else None
    if dice and all(dice.minimum <= int(amount) <= dice.maximum for amount in amounts):
        totals = (f"={word}" if word in amounts else word for word in reading.rest)
        is_whole = reading.words.attacks or reading.words.divisor
        kind = weapon.type if is_whole else str(weapon).removeprefix(str(weapon.amount))
        raise AmbiguousLineError(
            {
                f"rolled on the {dice} left after armor": " ".join([whom, *totals]),
                "damage before armor": " ".join([whom, *reading.rest, kind.strip()]),
            }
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
