import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Game

from tracker.entry.context import AmbiguousLineError
from tracker.entry.hits import read_hit
from tracker.errors import InputError


@pytest.fixture(scope="module")
def game():
    attacks = [{"name": "Rifle", "damage": "5d(2) pi", "gun": True}]
    game = Game().add("Sir Aldric", side="party", st=14, speed=9, attacks=attacks)
    game.add("Orc", number=12).add("Ogre").add("Troll").add("Troll’s left arm").add("Éowyn")
    game.add("Dwarf", number=3).add("Lancelot").add("鬼")
    game.turns()
    return game


def read(game, line):
    strike = read_hit(line, game.state, [game["Ogre"].id], "id")
    return [
        (game.state.find(b.target).name, str(b.hit.damage), b.hit.location) for b in strike.blows
    ]


@pytest.mark.parametrize(
    ("line", "hit"),
    [
        ("o3 9c la", ("Orc 3", "9 cut", "left_arm")),
        ("orc 3 9 cutting left arm", ("Orc 3", "9 cut", "left_arm")),
        ("LA 9 c Orc 3", ("Orc 3", "9 cut", "left_arm")),
        ("troll 2d+1(2) imp vitals", ("Troll", "2d+1(2) imp", "vitals")),
        ("troll 2d + 1 imp (2), v", ("Troll", "2d+1(2) imp", "vitals")),
        ("troll left leg 4cr", ("Troll", "4 cr", "left_leg")),
        ("tla 4cr", ("Troll’s left arm", "4 cr", None)),
        ("o1 9p+", ("Orc 1", "9 pi+", None)),
        ("o12 9b f", ("Orc 12", "9 burn", "face")),
        ("eowyn sw+1 cut", ("Éowyn", "sw+1 cut", None)),
        ("鬼 3i", ("鬼", "3 imp", None)),
        ("d3 9c", ("Dwarf 3", "9 cut", None)),
        ("9c ra", ("Ogre", "9 cut", "right_arm")),
        ("9c left arm", ("Ogre", "9 cut", "left_arm")),
        ("o3 4d(0,5) pi", ("Orc 3", "4d(0.5) pi", None)),
        ("o3 1,200 cr", ("Orc 3", "1,200 cr", None)),
        ("17", ("Ogre", "17(2) pi", None)),
        ("=17", ("Ogre", "5d(2) pi", None)),
        ("aldric 7", ("Sir Aldric", "7 cr", None)),
        ("o2 rifle v", ("Orc 2", "5d(2) pi", "vitals")),
        ("8d cr @2", ("Ogre", "8d cr ex", None)),
    ],
)
def test_a_hit_in_any_order_and_in_short_forms(game, line, hit):
    assert read(game, line) == [hit]


@pytest.mark.parametrize(
    ("line", "places"),
    [
        ("o2 8 7 10 pi", [None] * 3),
        ("o2 8 7 10 pi v", ["vitals"] * 3),
        ("o2 8 la 7 10 sk pi", ["left_arm", None, "skull"]),
        ("o2 la 8 ra 7 n 10 pi", ["left_arm", "right_arm", "neck"]),
    ],
)
def test_a_burst(game, line, places):
    assert read(game, line) == [
        ("Orc 2", f"{n} pi", p) for n, p in zip((8, 7, 10), places, strict=True)
    ]


def test_options_reach_the_hit(game):
    hit = read_hit("o2 5d(2) pi half chink double vuln3 =9", game.state, [], "id").blows[0].hit
    assert hit.vulnerability == 3
    assert (hit.gun, hit.half_damage, hit.chink, hit.critical, hit.roll) == (
        True,
        True,
        True,
        "double",
        9,
    )


def test_an_ambiguous_name_gives_the_choices(game):
    with pytest.raises(AmbiguousLineError) as refusal:
        read(game, "tr 9(2)c")
    assert list(refusal.value.choices) == ["Troll", "Troll’s left arm"]
    assert read(game, refusal.value.choices["Troll"]) == [("Troll", "9(2) cut", None)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("o3 9c xyzzy", "“xyzzy” is not a name"),
        ("o13 9c", "“o13” is not a name"),
        ("o3 9c arm", "could be left arm or right arm"),
        ("o1 o2 9", "one target"),
        ("o3 9 head", "could be skull or face"),
        ("o3 9c imp", "two damage types"),
        ("o3 9c la ra", "one location"),
        ("o3 9c =4", "needs its own dice"),
        ("o3 2d+ cut", "Expected a number"),
        ("o3", "now the damage"),
    ],
)
def test_nothing_typed_is_dropped(game, line, cause):
    with pytest.raises(InputError, match=cause):
        read(game, line)


WORDS = [
    "o3",
    "orc",
    "3",
    "9c",
    "2d+1",
    "(2)",
    "la",
    "?",
    "area",
    "=",
    "=4",
    "@",
    "@2",
    "sw",
    "-",
    ",",
    "²",
    "pi+",
    "’s",
    "ex",
    "max",
]


@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)))
def test_any_line_is_a_hit_that_can_be_previewed_or_is_refused_cleanly(game, line):
    with contextlib.suppress(InputError):
        strike = read_hit(line, game.state, [game["Ogre"].id], "id")
        assert len(strike.preview(game.state)) == len(strike.blows)
