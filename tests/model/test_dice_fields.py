"""Damage and dice are values in a record, and text in its JSON."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from tracker.dice.damage import Carried
from tracker.dice.expression import Dice
from tracker.dice.parser import read_damage
from tracker.errors import DamageTextError
from tracker.model.armor import ArmorPiece
from tracker.model.attack import Attack
from tracker.model.effect import Cycle
from tracker.model.hit import Hit


@pytest.mark.parametrize("text", ["2d+1 cut", "SW + 1 cutting", "3d(5)", "grapples", ""])
def test_an_attack_keeps_its_text(text):
    attack = Attack(name="A", damage=text)
    assert attack.model_dump(mode="json")["damage"] == text
    assert Attack.model_validate_json(attack.model_dump_json()) == attack
    assert isinstance(attack.damage, str) == (text in ("grapples", ""))


@pytest.mark.parametrize(
    ("text", "at_st_14"),
    [
        ("sw+1 cut", "2d+1 cut"),
        ("(thr+1)x2 cr", "(1d+1)x2 cr"),
        ("sw x1.5 (+2 per die) cut", "(2d+4)x1.5 cut"),
        ("5 imp [sw] + thr tox", "5 imp [2d cut] follow-up 1d tox"),
    ],
)
def test_thrust_and_swing_wait_for_a_st(text, at_st_14):
    hit = Hit(damage=replace(read_damage(text)), attacker_st=14)
    again = Hit.model_validate_json(hit.model_dump_json())
    assert len({hit, again}) == 1
    assert str(again.settled_damage) == at_st_14


def test_a_missing_st_is_named_with_its_place():
    with pytest.raises(DamageTextError, match=r"“thr” needs an attacker .*character 9"):
        read_damage("5 imp + thr tox").at_st(None)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("2d", r"type is missing.*character 3"),
        ("2d+ cut", r"Expected a number.*character 5"),
        (read_damage("2d"), "type is missing"),
        (replace(read_damage("2d cr"), carried=Carried(note="x" * 200)), "longer than 200"),
    ],
)
@pytest.mark.parametrize("record", [Hit, Cycle])
def test_what_cannot_be_dealt_is_refused(record, damage, cause):
    with pytest.raises(ValidationError, match=cause):
        record(damage=damage)


def test_dice_are_written_in_their_usual_form():
    piece = ArmorPiece(name="Field", dr=1, variable="1d6 + 1")
    assert (piece.variable, piece.model_dump()["variable"]) == (Dice.of(1, 1), "1d+1")
