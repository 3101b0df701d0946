"""An attack, a spell or a contest in words, as it is made and as it lands.

Each has a line that stands alone, and a brief that is joined to the others of its exchange.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tracker.describe.terms import label
from tracker.fight.events import (
    Attacked,
    KeptOut,
    LandedWithoutDamage,
    Liberty,
    Poisoned,
    Prepared,
    RollCalled,
)
from tracker.fight.explosions import explosion_in
from tracker.model.body import LARGE_AREA
from tracker.model.combatant import Combatant
from tracker.model.encounter import Landed, LogEntry
from tracker.model.exchange import RANDOM, AttackOptions, Exchange, Explosion
from tracker.model.roll import Roll
from tracker.model.term import Source
from tracker.model.vocabulary import RollKind
from tracker.text import count, few_names, number, signed

BETWEEN_BRIEFS = " · "
_LIBERTIES = {
    Liberty.OUT_OF_TURN: "out of turn",
    Liberty.ONE_TOO_MANY: "once more than a turn allows",
    Liberty.NOT_IN_HAND: "with a weapon that was not in hand",
    Liberty.JUST_READIED: "in the turn of a Ready",
    Liberty.ANOTHER_THROWN: "if there is another to throw",
}


class Told(NamedTuple):
    text: str
    steps: Sequence[str] = ()
    exchange: str | None = None
    brief: str = ""
    offer: str = ""
    explosion: Explosion | None = None
    landed: Landed | None = None


def joined_briefs(lines: Sequence[LogEntry]) -> str:
    """The lines of one exchange as one."""
    if len(lines) == 1:
        return lines[0].text.removesuffix(".")
    landed = [line.landed for line in lines if line.landed]
    hits = sum(not one.is_carried for one in landed)
    if hits < 2:
        return BETWEEN_BRIEFS.join(line.brief for line in lines if line.brief)
    worst = max(
        reversed(landed), key=lambda one: (one.level is not None, one.level or 0, one.injury)
    )
    others = dict.fromkeys(line.brief for line in lines if line.brief and not line.landed)
    return BETWEEN_BRIEFS.join([*others, f"{hits} hits, worst {worst.verdict}"])


def place_name(target: Combatant, place: str | None) -> str:
    names = {one.id: one.name.lower() for one in target.sheet.body.locations}
    names |= {RANDOM: "random location", LARGE_AREA: "large area"}
    return names.get(place or "", target.sheet.body.core.name.lower())


def option_names(options: AttackOptions) -> list[str]:
    """All but the location."""
    said = {
        f"{options.yards or 0:g} yd": options.yards is not None,
        count(options.shots, "shot"): options.shots > 1,
        count(options.points or 0, "point"): options.points,
        signed(options.modifier): options.modifier,
    }
    moves = [
        m.rule.name + (f" {n}" if m.rule.has_levels else "")
        for m, n in Counter(options.moves).items()
    ]
    return [*moves, *(name for name, holds in said.items() if holds)]


def attack_sentence(attacker: Combatant, target: Combatant, exchange: Exchange) -> str:
    """For example "Ann attacks Orc with Axe (neck, Deceptive 2)"."""
    place = exchange.options.location
    details = [*([place_name(target, place)] if place else []), *option_names(exchange.options)]
    how = f" ({', '.join(details)})" if details else ""
    return f"{attacker.name} attacks {target.name} with {exchange.attack.name}{how}"


def attacked(event: Attacked) -> Told:
    text = attack_sentence(event.attacker, event.target, event.exchange)
    text += "".join(f", {_LIBERTIES[one]}" for one in event.liberties)
    if event.fp_cost:
        text += f", for {event.fp_cost} FP"
    return Told(f"{text}.", (), event.exchange.id, text, explosion=explosion_in(event.exchange))


def landed_without_damage(event: LandedWithoutDamage) -> Told:
    attack = event.exchange.attack
    effect = f"“{attack.damage}” is for the GM to apply" if attack.damage else "it has no damage"
    text = f"{attack.name} lands on {event.target.name}: {effect}."
    return Told(text, (), event.exchange.id, effect)


def carried(event: KeptOut | Poisoned) -> Told:
    if isinstance(event, KeptOut):
        text, brief = (
            f"{event.who.name} is immune to the {event.rider}."
            if event.is_immune
            else f"The {event.rider} does not reach {event.who.name}.",
            "the follow-up is kept out",
        )
    else:
        text, brief = (
            f"{event.who.name} is poisoned: {event.rider.damage}, {event.rider.dosage}.",
            "poisoned",
        )
    return Told(text, (), event.exchange.id if event.exchange else None, brief)


def prepared(event: Prepared) -> Told:
    doing = f"aims {event.weapon.name} at" if event.weapon else "evaluates"
    return Told(f"{event.who.name} {doing} {event.foe.name}: {signed(event.bonus)}.")


def roll_called(event: RollCalled) -> Told:
    (first, check), *_ = event.rolls
    if check.kind is RollKind.SPELL:
        text = f"{first.name} casts {score_name(check)}"
        return Told(f"{text}.", (), event.cause, text)
    if check.kind is RollKind.CHECK:
        text = f"{few_names([who.name for who, _ in event.rolls])} must roll {score_name(check)}"
        # Each roll's brief names its roller, which for one alone is enough.
        brief = text if event.rolls[1:] else f"A roll against {score_name(check)}"
        return Told(f"{text}.", (), event.cause, brief)
    second, other = event.rolls[1]
    if check.kind is RollKind.FEINT:
        text = f"{first.name} feints at {second.name} with {score_name(check)}"
    else:
        sides = f"{first.name}’s {score_name(check)} against {second.name}’s {score_name(other)}"
        text = f"Quick Contest: {sides}"
    return Told(f"{text}.", (), event.cause, text)


def score_name(check: Roll) -> str:
    score = check.terms[0]
    return number(score.amount) if score.source is Source.NUMBER else label(score)
