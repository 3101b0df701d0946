"""Settling one roll owed, and rolling out many."""

from collections.abc import Callable, Sequence

from tracker.dice.rolling import Roller
from tracker.errors import InputError
from tracker.fight.consequences import follow_through
from tracker.fight.contests import after_contest, drop_lone_contests
from tracker.fight.critical_results import after_critical
from tracker.fight.delivery import deliver_fragments, end_if_run_out, suffer_cycle
from tracker.fight.draft import Draft
from tracker.fight.events import RollLapsed, RollSettled, Upshot
from tracker.fight.exchange import after_attack, after_defense, keep_current, land_hit, owe_damage
from tracker.fight.spells import after_casting
from tracker.model.answer import Answer, Verdict, answer_to
from tracker.model.combatant import Combatant
from tracker.model.roll import (
    AmountRoll,
    AnyCheck,
    AttackCheck,
    ContestCheck,
    CriticalRoll,
    DamageRoll,
    DefenseCheck,
    FragmentsCheck,
    HealingRoll,
    Outcome,
    OwedRoll,
    ResistCheck,
    SpellCheck,
)
from tracker.model.term import Source
from tracker.rules import checks
from tracker.rules.attack_roll import judge_attack
from tracker.rules.carried import fragments_scored
from tracker.rules.defense_roll import chosen
from tracker.rules.injury import injury_system
from tracker.rules.preparation import check_roll


def settle(draft: Draft, roll: OwedRoll, answer: Answer) -> None:
    before, check, result = draft.get(roll.combatant), roll.check, answer.result
    total = result if isinstance(result, int) else None
    if total is not None:
        check_roll(roll.dice, total)
    elif result != "skip" and isinstance(check, AmountRoll):
        raise InputError(f"That roll neither passes nor fails: give the total of {roll.dice}")
    draft.rolls.remove(roll)
    outcome, upshot = None, None
    with draft.holding_events() as consequences:
        if result == "skip":
            _waive(draft, roll)
        elif isinstance(check, AmountRoll):
            assert total is not None
            upshot = _after_amount(draft, before, check, total)
        elif isinstance(check, DefenseCheck):
            choice = chosen(before, check, answer, draft.rules)
            roll = roll.but(check=check.but(terms=choice.terms))
            outcome = _outcome(result, choice.target + answer.modifier)
            upshot = after_defense(draft, check.exchange, choice, outcome)
        else:
            outcome = _outcome(result, check.target + answer.modifier)
            if isinstance(check, AttackCheck) and total is not None:
                outcome = judge_attack(check.exchange, total, check.terms, answer.modifier)
            upshot = _after_check(draft, roll, check, outcome, total)
            if not outcome.success and check.score is Source.HT:
                draft.owe(before.id, [checks.cohesion_check(before, -outcome.margin)], roll.id)
        after = draft.get(roll.combatant)
        tidy_rolls(draft)
    settled = RollSettled(roll, answer, outcome, before, after, upshot)
    draft.tell(settled, *consequences)


def tidy_rolls(draft: Draft) -> None:
    """The rolls that are about two combatants, as things now stand for both."""
    keep_current(draft)
    drop_lone_contests(draft)


def roll_out(
    draft: Draft,
    is_due: Callable[[OwedRoll], bool],
    verdict: Verdict | None = None,
    prepared: Sequence[Answer] = (),
) -> list[Answer]:
    """Roll some of the rolls owed, in order, and then whatever that brings up.

    A kept answer stands in for the program's dice. One that is `prepared` has its modifier and
    its defense, and lacks only the dice.
    """
    answers = []
    while roll := next(filter(is_due, draft.rolls), None):
        if kept := draft.kept_answers.pop(roll.id, None):
            _settle_if_it_fits(draft, roll, kept)
            continue
        begun = next((one for one in prepared if one.roll == roll.id), answer_to(roll, "skip"))
        # Seeded by the roll, so that a correction which moves it to another step keeps its dice.
        answers.append(begun.but(result=verdict or Roller(roll.id).roll(roll.dice, "total")))
        settle(draft, roll, answers[-1])
    return answers


def _settle_if_it_fits(draft: Draft, roll: OwedRoll, answer: Answer) -> None:
    try:
        settle(Draft(draft.encounter(), draft.action_id), roll, answer)
        fits = answer.is_for(roll)
    except InputError:
        fits = False
    if fits:
        settle(draft, roll, answer)
    else:
        draft.tell(RollLapsed(answer.combatant, answer.kind))


def _waive(draft: Draft, roll: OwedRoll) -> None:
    """A hit still lands without its defense, or without its critical."""
    check = roll.check
    if isinstance(check, ResistCheck) and check.cycle.damage:
        end_if_run_out(draft, roll.combatant, check.effect)
    if isinstance(check, DefenseCheck) or (
        isinstance(check, CriticalRoll) and check.stage == "hit"
    ):
        owe_damage(draft, check.exchange)


def _after_amount(
    draft: Draft, who: Combatant, roll: HealingRoll | CriticalRoll | DamageRoll, total: int
) -> Upshot:
    match roll:
        case CriticalRoll():
            return after_critical(draft, who.id, roll, total)
        case DamageRoll():
            land_hit(draft, roll, total)
        case HealingRoll():
            draft.put_healed(injury_system(draft.rules).healed_by_first_aid(who, total))
    return None


def _after_check(
    draft: Draft,
    roll: OwedRoll,
    check: AnyCheck | AttackCheck | ContestCheck | SpellCheck | ResistCheck | FragmentsCheck,
    outcome: Outcome,
    total: int | None,
) -> Upshot:
    match check:
        case AttackCheck():
            return after_attack(draft, check.exchange, outcome, total)
        case ContestCheck():
            return after_contest(draft, roll, check, outcome)
        case SpellCheck():
            after_casting(draft, roll, check, outcome)
        case FragmentsCheck():
            deliver_fragments(
                draft, roll.combatant, check.hit, fragments_scored(outcome), roll.cause
            )
        case ResistCheck() if outcome.success:
            draft.put(draft.get(roll.combatant).without_effects(check.effect))
        case ResistCheck():
            suffer_cycle(draft, roll.combatant, check.effect, check.cycle, roll.cause)
        case _:
            follow_through(draft, roll, check, outcome)
    return None


def _outcome(result: int | Verdict, target: int) -> Outcome:
    if isinstance(result, int):
        return checks.judge(result, target)
    return checks.PASSED if result == "pass" else checks.FAILED
