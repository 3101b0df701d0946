"""An attack, a contest and their rolls, in words.

Each has a line that stands alone, and a brief that is joined to the others of its exchange.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.describe.terms import basis, label
from tracker.dice.expression import Dice
from tracker.dice.parser import parse_damage
from tracker.dice.rolling import Roller
from tracker.fight.events import (
    Attacked,
    ContestDecided,
    Defended,
    KeptOut,
    LandedWithoutDamage,
    Poisoned,
    Prepared,
    RollCalled,
    RollSettled,
)
from tracker.fight.explosions import explosion_in
from tracker.model.attack import Attack
from tracker.model.body import LARGE_AREA, Role
from tracker.model.combatant import Combatant
from tracker.model.encounter import Landed, LogEntry
from tracker.model.exchange import RANDOM, AttackOptions, Exchange, Explosion
from tracker.model.roll import (
    AmountRoll,
    AnyRoll,
    AttackCheck,
    Check,
    ContestCheck,
    CriticalRoll,
    DamageRoll,
    FragmentsCheck,
    Outcome,
    PlainCheck,
    ResistCheck,
    RollKind,
    SpellCheck,
)
from tracker.model.term import Source, Term
from tracker.rules.anatomy import present_locations
from tracker.rules.armament import damage_of
from tracker.rules.attack_roll import Scored
from tracker.rules.carried import fragments_scored
from tracker.rules.criticals import HITS_ON_ONESELF, CriticalResult
from tracker.text import capital, count, few_names, number, signed

BETWEEN_BRIEFS = " · "
_CRITICALS = {
    CriticalResult.NOTHING_MORE: "nothing more",
    CriticalResult.DOUBLE: "double damage",
    CriticalResult.TRIPLE: "triple damage",
    CriticalResult.MAXIMUM: "maximum damage",
    CriticalResult.MAXIMUM_WITHOUT_DR: "maximum damage, and no DR",
    CriticalResult.HALF_DR: "half DR",
    CriticalResult.HALF_DR_UP: "half DR",
    CriticalResult.HALF_DR_UP_AND_MAJOR: "half DR, and any wound stuns as a major one",
    CriticalResult.MAJOR: "any wound stuns as a major one",
    CriticalResult.DOUBLE_SHOCK: "double shock",
    CriticalResult.TO_THE_EYE: "it goes to the eye",
    CriticalResult.DROPS_ALL: "the target drops all that it holds",
    CriticalResult.DROPS_A_WEAPON: "the target drops a weapon",
    CriticalResult.LOSES_TURN: "the target loses its next turn",
    CriticalResult.DEAFENED_OR_SCARRED: "the target is deafened or scarred, as the GM rules",
    CriticalResult.BREAKS: "{weapon} breaks",
    CriticalResult.DROPPED: "{weapon} is dropped",
    CriticalResult.UNREADY: "{weapon} is unready",
    CriticalResult.HITS_SELF: "hits own arm or leg, which is not applied",
    CriticalResult.HITS_SELF_FOR_HALF: "hits own arm or leg for half damage, which is not applied",
    CriticalResult.OFF_BALANCE: "off balance",
    CriticalResult.ARM_OUT: "the weapon arm is out for 30 minutes",
    CriticalResult.FALLS: "falls",
    CriticalResult.LEFT_TO_THE_GM: "unarmed, so the GM rules what happens",
    CriticalResult.ROLL_AGAIN: "it is rolled again",
    CriticalResult.ROLL_FOR_BREAKAGE: "a second roll decides whether {weapon} breaks",
}
_FUMBLES = {"dodge": ", and falls", "block": ", and the shield is unready", "parry": ""}
_SUCCEEDS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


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
        "a chink": options.chink,
        f"from the {options.facing}": options.facing == "side",
        "from behind": options.facing == "behind",
        f"All-Out ({capital(options.all_out or '')})": options.all_out,
        "Move and Attack": options.move,
        f"Deceptive {options.deceptive}": options.deceptive,
        "Telegraphic": options.telegraphic,
        "Rapid Strike": options.rapid,
        f"{options.yards or 0:g} yd": options.yards is not None,
        count(options.shots, "shot"): options.shots > 1,
        "braced": options.braced,
        count(options.points or 0, "point"): options.points,
        signed(options.modifier): options.modifier,
    }
    return [name for name, holds in said.items() if holds]


def attack_sentence(attacker: Combatant, target: Combatant, exchange: Exchange) -> str:
    """For example "Ann attacks Orc with Axe (neck, Deceptive 2)"."""
    place = exchange.options.location
    details = [*([place_name(target, place)] if place else []), *option_names(exchange.options)]
    how = f" ({', '.join(details)})" if details else ""
    return f"{attacker.name} attacks {target.name} with {exchange.attack.name}{how}"


def attacked(event: Attacked) -> Told:
    text = attack_sentence(event.attacker, event.target, event.exchange)
    if event.is_out_of_turn:
        text += ", out of turn"
    if event.is_one_too_many:
        text += ", once more than a turn allows"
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
            f"The {event.rider} does not reach {event.who.name}.",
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
        return Told(f"{text}.", (), event.cause, text)
    second, other = event.rolls[1]
    if check.kind is RollKind.FEINT:
        text = f"{first.name} feints at {second.name} with {score_name(check)}"
    else:
        sides = f"{first.name}’s {score_name(check)} against {second.name}’s {score_name(other)}"
        text = f"Quick Contest: {sides}"
    return Told(f"{text}.", (), event.cause, text)


def score_name(check: Check) -> str:
    score = check.terms[0]
    return number(score.amount) if score.source is Source.NUMBER else label(score)


def called_for_title(check: AnyRoll) -> str | None:
    """What a roll of an exchange or a contest is called in the list."""
    match check:
        case AttackCheck():
            return f"attack with {check.exchange.attack.name}"
        case CriticalRoll():
            return "critical hit" if check.stage == "hit" else "critical miss"
        case SpellCheck():
            return f"cast {score_name(check)}"
        case ResistCheck():
            return f"resist {check.effect}"
        case DamageRoll() if check.part and not check.hit.carrier:
            return "a fragment's damage"
        case DamageRoll() if check.part:
            return f"carried damage, {parse_damage(check.hit.damage).type}"
        case DamageRoll() if (hits := len(check.exchange.places)) > 1:
            return f"damage, {check.index + 1} of {hits}"
        case ContestCheck(kind=RollKind.FEINT):
            return f"{'feint' if check.is_challenger else 'resist the feint'}, {score_name(check)}"
        case ContestCheck() | PlainCheck(kind=RollKind.CHECK):
            return f"roll {score_name(check)}"
    return None


def called_for_line(event: RollSettled, title: str) -> Told:
    roll, name, check = event.roll, event.before.name, event.roll.check
    exchange = roll.call
    if event.answer.result == "skip":
        return Told(f"{name}, {title}: waived.", (), exchange, f"{title} waived")
    if isinstance(check, AmountRoll):
        return _amount_line(event, check, title)._replace(exchange=exchange)
    assert event.outcome
    dice, steps = dice_and_basis(event, check)
    if isinstance(check, FragmentsCheck):
        hits = fragments_scored(event.outcome)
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
    text, brief = f"{name} rolls {score_name(check)}, {dice}: {result}.", f"{name} {dice}, {result}"
    if isinstance(event.upshot, ContestDecided):
        decision = _decision(event.upshot, check.kind)
        return Told(f"{text} {decision}.", steps, exchange, f"{brief} · {decision}")
    return Told(text, steps, exchange, brief)


def dice_and_basis(event: RollSettled, check: Check) -> tuple[str, list[str]]:
    """For example "11 vs 14", and where the 14 came from."""
    modifier = event.answer.modifier
    terms = (*check.terms, Term(Source.GM, modifier)) if modifier else check.terms
    return f"{event.total or ''} vs {number(check.target + modifier)}".strip(), [basis(terms)]


def _amount_line(event: RollSettled, roll: AmountRoll, title: str) -> Told:
    rolled = f"{event.before.name} rolls {number(event.total or 0)}"
    if not (isinstance(roll, CriticalRoll) and isinstance(event.upshot, CriticalResult)):
        return Told(f"{rolled} on {roll.dice} for {title}.")
    result = _CRITICALS[event.upshot].format(weapon=roll.weapon.weapon if roll.weapon else "")
    offer = _hit_on_oneself(event, roll.weapon) if event.upshot in HITS_ON_ONESELF else ""
    how = f" To apply it, type “{offer}”." if offer else ""
    return Told(f"{rolled} for the {title}: {result}.{how}", brief=result, offer=offer)


def _hit_on_oneself(event: RollSettled, weapon: Attack | None) -> str:
    who = event.before
    limbs = [one for one in present_locations(who) if one.role in (Role.ARM, Role.LEG)]
    if not (weapon and (damage := damage_of(who, weapon))):
        return ""
    limbs = limbs or [who.sheet.body.core]
    limb = limbs[Roller(event.roll.id).roll(Dice.of(1, -1, sides=len(limbs)), "limb")]
    half = " half" if event.upshot is CriticalResult.HITS_SELF_FOR_HALF else ""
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
