"""The damage texts that books and sheets write: multipliers, more tags, and what is carried."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dice.parser import parse_damage, read_damage
from tracker.errors import DamageTextError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d×1.5 cut", "2dx1.5 cut"),
        ("2d+1x1.5 cut", "(2d+1)x1.5 cut"),
        ("2d (+1 per die) cr", "2d+2 cr"),
        ("3d-1 (-1 per die) (2) imp", "3d-4(2) imp"),
        ("2d cr nbt nw", "2d cr nw nbt"),
        ("2d burn rad sur", "2d burn sur rad"),
        ("2d cr ex*", "2d cr ex*"),
        ("2d cr ex/2", "2d cr ex/2"),
        ("8d cr ex [2d]", "8d cr ex [2d cut]"),
        ("4d [2d cut] cr ex", "4d cr ex [2d cut]"),
        ("4d [1d burn] cr ex", "4d cr ex [1d burn]"),
        ("1d imp + 2 tox", "1d imp follow-up 2 tox"),
        ("1d imp follow-up 2 tox", "1d imp follow-up 2 tox"),
        ("1d pi+ + 2 tox", "1d pi+ follow-up 2 tox"),
        ("1d + 2 tox", "1d+2 tox"),
        ("1d imp Linked 1d burn", "1d imp linked 1d burn"),
        ("1d imp + sleep venom", "1d imp + sleep venom"),
        ("6d(10) cr linked 7d [3d] cr ex", "6d(10) cr [3d cut] linked 7d cr ex"),
        ("~1d burn", "1d burn/point"),
        (
            "1 imp + 1d tox, resisted by HT-2, 6 cycles every 1 min",
            "1 imp follow-up 1d tox resist HT-2 6 cycles every 60 s",
        ),
    ],
)
def test_reads_what_books_write(typed, meant):
    assert str(parse_damage(typed)) == meant


@pytest.mark.parametrize("tag", ["ex/2", "ex*"])
def test_other_explosions_are_explosions(tag):
    assert parse_damage(f"2d cr {tag}").is_explosion


@pytest.mark.parametrize("text", ["2d pi inc", "2d pi linked 1d cr inc", "2d pi inc + 1d cr inc"])
def test_incendiary_is_one_linked_point_of_burning(text):
    assert [str(one) for one in parse_damage(text).riders].count("linked 1 burn") == 1


def test_a_text_without_a_type_keeps_its_dice():
    assert (str(replace(read_damage("3D (5)"))), read_damage("3d(5)").stated_type) == (
        "3d(5)",
        None,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2dx0.0 cr", "above 0"),
        ("2d cr [2]", "Fragments are dice"),
        ("2d cr [2d", "square brackets"),
        ("2d cr [2d] [1d]", "two sets of fragments"),
        ("2d cr [2d] linked 1d cr [1d]", "two sets of fragments"),
        ("2d cr +", "after the +"),
        ("1 imp + 2 tox 0 cycles", "1 to 600 cycles"),
        ("1 imp + 2 tox 601 cycles", "1 to 600 cycles"),
        ("1 imp + 2 tox 2 cycles every 0 s", "a second apart"),
        ("1 imp + 2 tox every 10 s", "how many cycles"),
        ("1 imp + 2 tox resist-100", "-99 to +99"),
        ("1 (-2 per die) cr", "needs dice"),
    ],
)
def test_says_what_is_wrong(text, cause):
    with pytest.raises(DamageTextError) as refusal:
        parse_damage(text)
    assert cause in str(refusal.value)


def _one_of_each(*choices):
    return st.tuples(*map(st.sampled_from, choices)).map(" ".join)


parts = _one_of_each(
    ["3", "1d", "2d-1", "6dx2", "2dx1.5", "2d+1x0.5", "6dx2x1.5", "d8+1", "2d (+1 per die)", "~1d"],
    ["", "(2)", "(0.5)", "(inf)"],
    ["cr", "cut", "pi-", "pi", "pi+", "pi++", "burn", "tox", "fat"],
    ["", "ex", "ex*", "ex/2", "nw nbt", "inc", "sur rad", "dkb"],
)
riders = st.tuples(
    st.sampled_from(["+", "follow-up", "linked"]),
    parts,
    st.sampled_from(["", "resist", "resist-3", "3 cycles", "resist+1 2 cycles every 5 s"]),
).map(" ".join)


@given(
    parts,
    st.sampled_from(["", "[2d]", "[1d-1 burn]"]),
    st.lists(riders, max_size=2),
    st.sampled_from(["", "+ Sleep", "+ linked stun", "(see B123)"]),
)
def test_a_text_reads_back_as_it_is_written(first, fragments, carried, note):
    text = " ".join([first, fragments, *carried, note])
    damage = parse_damage(text)
    assert len(damage.carried.riders) == len(carried)
    assert parse_damage(str(damage)) == damage
    assert parse_damage(str(replace(read_damage(text)))) == damage
