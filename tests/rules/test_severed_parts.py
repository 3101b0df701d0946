"""What a severed part takes with it, and what it brings back."""

import pytest
from duel import AXE, RIFLE
from records import ann, injured, injuries, place
from support import trait_labels

from tracker.rules.severed_parts import dies_with, left_lying, reattach, sever

TRAITS = ["independent_body_parts", "detachable_head"]


def troll(*traits, **fields):
    return ann(**{"st": 18, "dx": 13, "hp": 20, "move": 7, "traits": [*TRAITS, *traits], **fields})


def part_of(owner, location):
    return sever(owner, place(location), "part")[1]


@pytest.mark.parametrize(
    ("location", "gone", "figures", "attacks", "note"),
    [
        ("left_arm", None, (13, 5, 10, -1), [("Punch", "thr-1 cr")], "Grapples legs"),
        ("left_arm", "left_hand", (13, 5, 10, -1), [("Club", "thr-1 cr")], "Size"),
        ("left_leg", None, (11, 4, 10, -1), [("Kick", "thr cr")], "Size"),
        ("left_leg", "left_foot", (11, 5, 10, -1), [("Club", "thr-1 cr")], "Size"),
        ("left_hand", None, (13, 7, 10, -3), [], "Climbs a foe"),
        ("left_foot", None, (11, 1, 4, -3), [], "Trips"),
        ("neck", None, (13, 0, 0, -4), [("Bite", "thr-1 cr")], "Bites"),
    ],
)
def test_the_dx_move_dodge_size_and_attacks_of_each_part(location, gone, figures, attacks, note):
    own = part_of(troll(sm=1, wounds={gone: {"severed": True}} if gone else {}), location).sheet
    assert (own.dx, own.move, own.dodge, own.sm) == figures
    assert [(one.name, str(one.damage)) for one in own.attacks] == attacks
    assert own.notes.startswith(note)


def test_a_parts_figures_stop_at_the_least_that_a_sheet_holds():
    own = part_of(troll(st=0, dx=1, move=2, sm=-29), "left_leg").sheet
    assert (own.dx, own.move, own.sm, own.attacks) == (0, 0, -30, ())


def test_what_stays_with_the_owner():
    learned = [{"name": "Shield", "level": 12}]
    own = {"rt": 9, "parry": 9, "block": 9, "db": 2, "balance_skill": 14, "portrait": "AAAA"}
    owner = troll(
        "combat_reflexes",
        "unliving",
        **own,
        skills=learned,
        spells=learned,
        switchable=["unliving"],
        as_read=troll().sheet,
        effects=["drunk"],
        cover={"dr": 3},
        conditions=["stunned"],
    )
    assert part_of(owner, "left_leg") == part_of(troll("unliving"), "left_leg")
    left = part_of(owner, "left_leg").sheet
    assert (trait_labels(left), left.db, left.portrait) == (["Unliving"], 0, "")


def test_a_part_keeps_its_owners_side_speed_and_hiding():
    part = part_of(troll(side="ally", conditions=["hidden"]), "left_leg")
    assert (part.side, part.sheet.basic_speed, part.conditions) == ("ally", 5.75, {"hidden"})
    assert part.name == part.sheet.name == "Ann’s left leg"


def test_a_part_is_a_body_of_its_own_on_which_every_roll_lands():
    body = part_of(troll(), "left_arm").sheet.body
    assert [one.id for one in body.locations] == ["left_arm", "left_hand"]
    assert (body.core.role, body.core.rolls, body.core.parent) == ("torso", (*range(3, 19),), None)
    assert body.figure == "part"


def test_a_part_takes_its_armor_with_its_wear_but_no_force_field():
    armor = [
        {"name": "Sleeves", "dr": 3, "locations": ["arm", "torso"]},
        {"name": "Helm", "dr": 4, "locations": ["skull"]},
        {"name": "Field", "dr": 5, "force_field": True},
    ]
    part = part_of(troll(armor=armor, wear={"sleeves": 1, "helm": 2}), "left_arm")
    assert [(one.name, one.locations) for one in part.sheet.armor] == [("Sleeves", ("left_arm",))]
    assert part.wear == {"sleeves": 1}


@pytest.mark.parametrize(
    ("location", "taken"),
    [
        ("right_arm", {"Axe": "2d-1 cut", "Rifle": "5d pi", "Claws": "1d cut"}),
        ("right_hand", {"Claws": "1d cut"}),
        ("left_arm", {"Claws": "1d cut"}),
        ("left_foot", {}),
    ],
)
def test_only_the_whole_weapon_arm_keeps_a_weapon(location, taken):
    arms = [AXE | {"parry": "9"}, RIFLE, {"name": "Claws", "damage": "1d cut", "block": 8}]
    attacks = part_of(troll(attacks=[*arms, {"name": "Net"}]), location).sheet.attacks
    assert {one.name: str(one.damage) for one in attacks if one.name != "Punch"} == taken
    assert not any(one.parry or one.block for one in attacks)


def test_wounds_leave_with_the_part_and_return_without_bleeding_or_pain():
    owner = troll(wounds=injured(left_arm=2, left_hand=1, torso=3))
    maimed, part = sever(owner, place("left_arm"), "part")
    assert (injuries(maimed), injuries(part)) == ({"torso": 3}, {"left_arm": 2, "left_hand": 1})
    part = part.change_wound("left_arm", bleeding={}, pain=2, seconds_in_pain=5)
    assert reattach(maimed, "left_arm", part, spent=False) == owner


@pytest.mark.parametrize(("before", "after"), [(None, "fresh"), ("lasting", "lasting")])
def test_a_spent_part_comes_back_crippled(before, after):
    maimed, part = sever(troll(), place("left_arm"), "part")
    part = part.change_wound("left_arm", crippling=before)
    assert reattach(maimed, "left_arm", part, spent=True).wound("left_arm").crippling == after


def test_a_part_that_is_left_lying_keeps_its_wounds_or_is_destroyed():
    maimed, part = sever(troll(wounds=injured(left_arm=2)), place("left_arm"), "part")
    found = [left_lying(maimed, one).wound("left_arm") for one in (part, part.gaining("dead"))]
    assert [(one.severed, one.crippling) for one in found] == [(True, None), (True, "destroyed")]
    assert found[0].injury == 2


@pytest.mark.parametrize(
    ("traits", "location", "crippling", "dies"),
    [
        ([], "neck", "lasting", False),
        ([], "neck", "permanent", True),
        (["no_brain"], "neck", "permanent", False),
        ([], "left_arm", "permanent", False),
    ],
)
def test_a_body_dies_with_its_head(traits, location, crippling, dies):
    maimed, part = sever(troll(*traits), place(location), "part")
    assert dies_with(maimed, part.change_wound(location, crippling=crippling)) == dies
