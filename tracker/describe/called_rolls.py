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
    SpellCheck,
)
from tracker.model.term import Source, Term
from tracker.model.vocabulary import RollKind
from tracker.rules.anatomy import present_locations
from tracker.rules.armament import damage_of
from tracker.rules.attack_roll import Scored
from tracker.rules.carried import fragments_scored
from tracker.rules.criticals import HITS_ON_ONESELF, CriticalResult
from tracker.text import capital, count, number, signed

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
            return f"carried damage, {check.hit.damage.type}"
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
        brief = f"waived for {name}" if check.kind is RollKind.CHECK else f"{title} waived"
        return Told(f"{name}, {title}: waived.", (), exchange, brief)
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
    text = f"{name} rolls {score_name(check)}, {dice}: {result}."
    # A spell has one caster, whom the start of its line has named.
    brief = f"{dice}, {result}" if isinstance(check, SpellCheck) else f"{name} {dice}, {result}"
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
    weapon = event.before.sheet.weapon_name(roll.weapon.weapon) if roll.weapon else ""
    result = _CRITICALS[event.upshot].format(weapon=weapon)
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
