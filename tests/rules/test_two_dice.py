import csv
from pathlib import Path

import pytest
from support import calc

from tracker.dice.distribution import ways
from tracker.dice.parser import parse_dice

TWO_DICE = {"damage_dice": "2d"}


def table(name):
    return list(
        csv.DictReader((Path(__file__).parents[1] / "data" / name).read_text().splitlines())
    )


@pytest.mark.parametrize("row", table("damage_by_st.csv"), ids=lambda row: row["st"])
@pytest.mark.parametrize("blow", ["thrust", "swing"])
def test_damage_by_strength(row, blow):
    assert calc(f"{blow} cr", attacker_st=row["st"])["to_roll"] == row[blow]
    assert calc(f"{blow} cr", TWO_DICE, attacker_st=row["st"])["to_roll"] == row[f"{blow}_2d"]


@pytest.mark.parametrize("row", table("two_dice.csv"), ids=lambda row: row["gurps"])
def test_conversion_with_its_statistics(row):
    damage = f"{row['gurps']} cr"
    assert calc(damage, TWO_DICE)["to_roll"] == row["two_dice"]
    counts = ways(parse_dice(row["two_dice"]))
    basic = [
        calc(damage, TWO_DICE, roll=total)["basic"]
        for total in counts
        for _ in range(counts[total])
    ]
    assert (min(basic), max(basic)) == (int(row["minimum"]), int(row["maximum"]))
    assert round(sum(basic) / len(basic), 2) == float(row["mean"])


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [(28, "3d-1", "5d+1"), (44, "4d+1", "7d-1"), (109, "11d", "13d"), (120, "13d", "15d")],
)
def test_great_strength(st, thrust, swing):
    assert calc("thr cr", attacker_st=st)["to_roll"] == thrust
    assert calc("sw cr", attacker_st=st)["to_roll"] == swing


@pytest.mark.parametrize(
    ("damage", "converted"),
    [
        ("1d-9", "2d2-4"),
        ("2dx2", "(d6+d8-1)x2"),
        ("5d+2", "(2d6-1)x3+1"),  # 19.5: 18 and 21 tie, and the earlier wins
        ("6dx3", "(d8+d10-1)x7"),
        ("7d+1", "(2d8-1)x3+1"),  # 25.5: 24 and 27 tie
        ("10d", "(d8+d10-1)x4-1"),  # 35 against 36
        ("2d8+1", "2d8+1"),
    ],
)
def test_conversion_beyond_the_table(damage, converted):
    assert calc(f"{damage} cr", TWO_DICE)["to_roll"] == converted
