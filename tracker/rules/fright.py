"""Fright Checks, and what a failed one brings."""

from typing import NamedTuple

from tracker.dice.expression import Dice
from tracker.dice.rolling import Roller
from tracker.model.combatant import Combatant
from tracker.model.conditions import Condition
from tracker.model.effect import Cycle
from tracker.model.result import Fall, Gain, Result, Spend, gain
from tracker.model.roll import Roll, Scare
from tracker.model.term import Source, Term
from tracker.model.vocabulary import RollKind, Stat
from tracker.rules.checks import against, or_suffer
from tracker.rules.direct_injury import direct_injury
from tracker.text import MINUTE, duration

FRIGHT_CHECK = "Fright Check"
_MOST = 13
_LEAVE_A_MARK = (13, 16, *range(22, 28))
_ALWAYS_A_MARK = 34


class Frightened(NamedTuple):
    says: str
    results: tuple[Result, ...] = ()
    owed: tuple[Roll, ...] = ()


def fright_check(who: Combatant, modifier: int) -> Roll:
    roll = against(who, Stat.WILL, RollKind.FRIGHT, Term(Source.GM, modifier))
    if roll.target <= _MOST:
        return roll
    return roll.but(terms=(*roll.terms, Term(Source.CAP, _MOST - roll.target, _MOST)))


def target_with(roll: Roll, late_modifier: int) -> int:
    """With a modifier that comes with the answer, to which the Rule of 14 applies too."""
    if roll.kind is not RollKind.FRIGHT:
        return roll.target + late_modifier
    uncapped = sum(term.amount for term in roll.terms if term.source is not Source.CAP)
    return min(_MOST, uncapped + late_modifier)


def result_check(check: Roll, margin: int, late_modifier: int) -> Roll:
    added = sum(term.amount for term in check.terms[1:] if term.source is not Source.CAP)
    scare = Scare(failed_by=-margin, modifier=max(-99, min(99, added + late_modifier)))
    return Roll(kind=RollKind.FRIGHT_RESULT, scare=scare)


def frightened(who: Combatant, scare: Scare, rolled: int, roller: Roller) -> Frightened:
    total = rolled + scare.failed_by
    state = _state(who, total, scare.modifier, roller)
    results, owed = list(state.results), []
    if total in (14, 15, 20):
        results.append(Spend(fp="1d"))
    if total in (19, 32):
        results.append(direct_injury("1" if total == 19 else "2d", "Fright"))
    if total in (18, 26, 27, 31):
        strain = direct_injury("1d" if total == 31 else "1", "Fright")
        owed.append(or_suffer(against(who, Stat.HT, RollKind.CHECK), strain))
    is_marked = total in _LEAVE_A_MARK or total >= _ALWAYS_A_MARK
    said = [state.says, "a lasting mark, for the GM to choose" if is_marked else ""]
    says = ", and ".join(filter(None, said)) or "nothing that changes the fight"
    return Frightened(says, tuple(results), tuple(owed))


def _state(who: Combatant, total: int, modifier: int, roller: Roller) -> Frightened:
    def dice(number: int) -> int:
        return roller.roll(Dice.of(number), "how long")

    match total:
        case 4 | 5:
            return _told(gain(Condition.STUNNED, seconds=1), 1)
        case 6 | 7 | 8 | 9:
            return _until_recovery(Condition.STUNNED, 1, Stat.WILL, modifier if total > 7 else 0)
        case 10 | 11 | 14 | 15 | 16:
            turns = dice(2 if total == 11 else 1)
            return _until_recovery(Condition.STUNNED, turns, Stat.WILL, modifier)
        case 12:
            return _until_recovery(Condition.RETCHING, max(1, 25 - who.sheet.ht), Stat.HT)
        case 17 | 18 | 19 | 20 | 26 | 27:
            seconds = dice({19: 2, 20: 4}.get(total, 1)) * MINUTE
            return _until_recovery(Condition.UNCONSCIOUS, seconds, Stat.HT, every=MINUTE)
        case 21 | 33:
            return _until_recovery(Condition.DAZED, dice(1) * MINUTE, Stat.WILL, every=MINUTE)
        case 31:
            seizure = gain(Condition.SEIZURE, seconds=dice(1) * MINUTE)
            return _told(seizure, seizure.effect.seconds or 0)
        case 32:
            return Frightened("falls, stricken", (Fall(),))
    if total in (28, 29, 30) or total >= 38:
        faint = gain(Condition.UNCONSCIOUS, waits_for_the_gm=True)
        return Frightened("unconscious until the GM says", (faint,))
    return Frightened("")


def _until_recovery(
    condition: Condition, seconds: int, stat: Stat, modifier: int = 0, every: int = 1
) -> Frightened:
    cycle = Cycle(recovery=stat, resist=modifier, seconds_to_next=seconds, seconds_apart=every)
    told = _told(gain(condition, cycle=cycle), seconds)
    return told._replace(says=f"{told.says}, and then rolls to recover")


def _told(result: Gain, seconds: int) -> Frightened:
    return Frightened(f"{result.effect.name.lower()} for {duration(seconds)}", (result,))
