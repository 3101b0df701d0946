"""The tables of conditions and moves, and which results a roll brings."""

import pytest

from tracker.model.conditions import Condition
from tracker.model.moves import Move
from tracker.model.result import Regain
from tracker.model.roll import Outcome, Roll


@pytest.mark.parametrize("table", [Condition, Move])
def test_each_has_a_row_with_a_name_of_its_own(table):
    names = {one.rule.name for one in table}
    assert "" not in names
    assert len(names) == len(table)


def test_no_two_moves_are_typed_alike():
    words = [move.rule.word for move in Move if move.rule.word]
    assert len(set(words)) == len(words)


EVERY = ("success", 0, 2, "critical_success", "failure", -3, -5, "critical_failure")


def brought(listed, outcome, **options):
    roll = Roll(kind="check", on={when: [Regain(hp=n)] for n, when in enumerate(listed)})
    return [listed[one.hp] for one in roll.results_of(outcome, **options)]


@pytest.mark.parametrize(
    ("outcome", "when"),
    [
        (Outcome(True, 3), "success"),
        (Outcome(True, 2), 2),
        (Outcome(True, 1), 2),
        (Outcome(True, 0), 0),
        (Outcome(True, 0, True), "critical_success"),
        (Outcome(False, -1), "failure"),
        (Outcome(False, -2), "failure"),
        (Outcome(False, -3), -3),
        (Outcome(False, -4), -3),
        (Outcome(False, -5), -5),
        (Outcome(False, -9), -5),
        (Outcome(False, -10, True), "critical_failure"),
    ],
)
def test_a_roll_brings_only_its_most_particular_result(outcome, when):
    assert brought(EVERY, outcome) == brought(EVERY[::-1], outcome) == [when]


def test_a_critical_with_no_result_of_its_own_counts_as_any_other_roll():
    assert brought(("failure", -5), Outcome(False, -10, True)) == [-5]
    assert brought(("failure", -5), Outcome(False, -1, True)) == ["failure"]
    assert brought(("failure", -5), Outcome(True, 9, True)) == []


def test_a_verdict_without_a_total_has_no_margin():
    assert brought(EVERY, Outcome(True, 0), counts_margin=False) == ["success"]
