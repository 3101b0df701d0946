"""The rolls that an attack, a spell, a contest or the GM calls for, in words."""

from tracker.describe.exchange import Told, score_name
from tracker.describe.terms import basis
from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.fight.events import (
    ContestDecided,
    Defended,
    RollSettled,
)
from tracker.model.attack import Attack
from tracker.model.body import Role
from tracker.model.exchange import Exchange
from tracker.model.result import Hurt
from tracker.model.roll import Outcome, Roll
from tracker.model.term import Source, Term
from tracker.model.vocabulary import RollKind
from tracker.rules.anatomy import present_locations
from tracker.rules.armament import damage_of
from tracker.rules.attack_roll import Scored
from tracker.rules.criticals import HITS_ON_ONESELF, HITS_SELF_FOR_HALF, Critical
from tracker.text import capital, count, number, signed

_FUMBLES = {"dodge": ", and falls", "block": ", and the shield is unready", "parry": ""}
_SUCCEEDS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


def called_for_title(roll: Roll) -> str | None:
    """What a roll of an exchange, a spell or a contest is called in the list."""
    if roll.exchange:
        return _title_in(roll.exchange, roll.kind)
    match roll.kind:
        case RollKind.SPELL:
            return f"cast {score_name(roll)}"
        case RollKind.FEINT if roll.against:
            part = "resist the feint" if roll.against.is_challenger else "feint"
            return f"{part}, {score_name(roll)}"
        case RollKind.CONTEST | RollKind.CHECK:
            return f"roll {score_name(roll)}"
    return None


def _title_in(exchange: Exchange, kind: RollKind) -> str | None:
    hit, hits = exchange.landing, len(exchange.places)
    if kind is RollKind.ATTACK:
        return f"attack with {exchange.attack.name}"
    if kind is RollKind.CRITICAL:
        return "critical hit" if exchange.stage == "hit" else "critical miss"
    if hit and exchange.part:
        return f"carried damage, {hit.damage.type}" if hit.carrier else "a fragment's damage"
    if hit:
        return f"damage, {exchange.index + 1} of {hits}" if hits > 1 else None
    return "second defense" if exchange.first_defense else None


def called_for_line(event: RollSettled, title: str) -> Told:
    roll, name, check = event.roll, event.before.name, event.roll
    exchange = roll.call
    if event.answer.result == "skip":
        brief = f"waived for {name}" if check.kind is RollKind.CHECK else f"{title} waived"
        return Told(f"{name}, {title}: waived.", (), exchange, brief)
    if check.is_for_an_amount:
        return _amount_line(event, check, title)._replace(exchange=exchange)
    assert event.outcome
    dice, steps = dice_and_basis(event, check)
    if check.kind is RollKind.FRAGMENTS:
        hits = sum(
            one.hits_at(event.outcome.margin) for one in event.results if isinstance(one, Hurt)
        )
        return Told(
            f"Fragments fly at {name}, {dice}: {count(hits, 'hit') if hits else 'a miss'}.", steps
        )
    match event.upshot:
        case Scored():
            result = _scored(event.upshot, event.outcome)
            return Told(
                f"{name} rolls to hit, {dice}: {result}.", steps, exchange, f"{dice}, {result}"
            )
        case Defended(choice):
            way = f" with a {event.answer.giving_ground}" if choice.gives_ground else ""
            result = _defended(event.upshot, event.outcome)
            brief = f"{capital(choice.defense)}{way} {dice}, {result}"
            text = f"{name} tries a {capital(choice.defense)}{way}, {dice}: {result}."
            return Told(text, steps, exchange, brief)
    result = _margin(event.outcome)
    text = f"{name} rolls {score_name(check)}, {dice}: {result}."
    # A spell has one caster, whom the start of its line has named.
    brief = f"{dice}, {result}" if check.kind is RollKind.SPELL else f"{name} {dice}, {result}"
    if isinstance(event.upshot, ContestDecided):
        decision = _decision(event.upshot, check.kind)
        return Told(f"{text} {decision}.", steps, exchange, f"{brief} · {decision}")
    return Told(text, steps, exchange, brief)


def dice_and_basis(event: RollSettled, check: Roll) -> tuple[str, list[str]]:
    """For example "11 vs 14", and where the 14 came from."""
    modifier = event.answer.modifier
    terms = (*check.terms, Term(Source.GM, modifier)) if modifier else check.terms
    return f"{event.total or ''} vs {number(check.target + modifier)}".strip(), [basis(terms)]


def _amount_line(event: RollSettled, roll: Roll, title: str) -> Told:
    rolled = f"{event.before.name} rolls {number(event.total or 0)}"
    if not (roll.exchange and isinstance(event.upshot, Critical)):
        return Told(f"{rolled} on {roll.dice} for {title}.")
    weapon = roll.exchange.fumbled
    result = event.upshot.says.format(
        weapon=event.before.sheet.weapon_name(weapon.weapon if weapon else "")
    )
    offer = _hit_on_oneself(event, weapon) if event.upshot in HITS_ON_ONESELF else ""
    how = f" To apply it, type “{offer}”." if offer else ""
    return Told(f"{rolled} for the {title}: {result}.{how}", brief=result, offer=offer)


def _hit_on_oneself(event: RollSettled, weapon: Attack | None) -> str:
    who = event.before
    limbs = [one for one in present_locations(who) if one.role in (Role.ARM, Role.LEG)]
    if not (weapon and (damage := damage_of(who, weapon))):
        return ""
    limbs = limbs or [who.sheet.body.core]
    limb = limbs[Roller(event.roll.id).roll(Dice.of(1, -1, sides=len(limbs)), "limb")]
    half = " half" if event.upshot is HITS_SELF_FOR_HALF else ""
    return f"{who.name} {damage} {limb.name.lower()}{half}{' gun' if weapon.gun else ''}"


def _scored(score: Scored, outcome: Outcome) -> str:
    if score.is_near_miss:
        return "misses by 1, and hits the torso"
    if not score.hits:
        return "a critical miss" if outcome.critical else "a miss"
    if score.hits > 1:
        return f"{score.hits} hits{', the first critical' if outcome.critical else ''}"
    return "a critical hit" if outcome.critical else "a hit"


def _defended(defended: Defended, outcome: Outcome) -> str:
    defense, critically = defended.choice.defense, " critically" if outcome.critical else ""
    if not outcome.success:
        return f"fails{critically}{_FUMBLES[defense] if outcome.critical else ''}"
    if defended.hits == 1:
        return f"{_SUCCEEDS[defense]}{critically}"
    return f"{_SUCCEEDS[defense]} {defended.hits - defended.hits_left} of {defended.hits}"


def _margin(outcome: Outcome) -> str:
    critically = " critically" if outcome.critical else ""
    return f"{'succeeds' if outcome.success else 'fails'}{critically} by {abs(outcome.margin)}"


def _decision(contest: ContestDecided, kind: RollKind) -> str:
    challenger, opponent, lead = contest
    if kind is RollKind.FEINT:
        lowered = f"{opponent.name}’s defenses are at {signed(-lead)} against {challenger.name}"
        return lowered if lead else "The feint does nothing"
    if not lead:
        return "It is a tie"
    return f"{(challenger if lead > 0 else opponent).name} wins by {abs(lead)}"
