"""Which layers guard a location, what each stops, and armor that is given by its kind alone."""

import pytest
from records import ann, place

from tracker.model.armor import ArmorPiece
from tracker.rules import layers
from tracker.rules.plain_armor import ArmorKind, as_kind

COAT = {"name": "Coat", "dr": 4}


@pytest.mark.parametrize(
    ("named", "hidden"),
    [
        (None, ["eye", "torso", "vitals", "groin", "left_leg"]),
        (["torso"], ["torso", "vitals"]),
        (["leg"], ["left_leg"]),
    ],
)
def test_what_cover_hides(named, hidden):
    who, asked = ann(cover={"dr": 3, "locations": named}), ("eye", "torso", "vitals", "groin")
    assert [at for at in (*asked, "left_leg") if layers.pieces_on(who, place(at))] == hidden


def test_cover_and_force_fields_are_hard_whatever_else_is_said_of_them():
    soft = {"dr": 3, "flexible": True, "ballistic": True, "insert": True, "ep_vs": {"cut": 2}}
    who = ann(cover=soft, armor=[soft | {"force_field": True}])
    found = [piece.but(id="") for piece in layers.pieces_on(who, place("torso"))]
    assert found == [ArmorPiece(dr=3, ep=0), ArmorPiece(dr=3, ep=0, force_field=True)]


@pytest.mark.parametrize(
    ("stopped", "shares"), [(0, [0, 0, 0]), (3, [3, 0, 0]), (5, [4, 1, 0]), (9, [4, 2, 3])]
)
def test_each_layer_stops_what_it_can_of_what_reaches_it(stopped, shares):
    assert layers.stopped_by_each([4, 2, 3], stopped) == shares


def test_wear_adds_up_to_no_more_than_the_piece_had():
    who = ann(armor=[COAT], cover={"name": "Door", "dr": 3})
    worn = [layers.Worn(piece, 1) for piece in layers.pieces_on(who, place("skull"))]
    found = []
    for _ in range(3):
        who = layers.worn_down(who, worn)
        found.append([(one.piece.name, one.points) for one in layers.worn_pieces(who)])
    assert found[1:] == [
        [("Door", 2), ("Coat", 2), ("Skull", 2)],
        [("Door", 3), ("Coat", 3), ("Skull", 2)],
    ]


@pytest.mark.parametrize(
    ("kind", "dr", "fields"),
    [
        ("rigid", 4, {}),
        ("flexible", 4, {"flexible": True}),
        ("natural", 4, {"natural": True}),
        ("mail", 4, {"flexible": True, "dr_vs": {"cr": 2}}),
        ("mail", 1, {"flexible": True, "dr_vs": {"cr": 0}}),
    ],
)
def test_armor_by_its_kind(kind, dr, fields):
    assert as_kind(ArmorPiece(dr=dr), ArmorKind(kind)) == ArmorPiece(dr=dr, **fields)
