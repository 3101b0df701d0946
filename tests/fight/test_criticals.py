"""Every result of a `critical` roll."""

import pytest
from duel import AXE, RIFLE, ROUND, SWORD, Duel

CLUB = {"name": "Club", "damage": "2d cr"}


def rows(table):
    pairs = [(total, result) for totals, result in table.items() for total in totals]
    assert sorted(total for total, _ in pairs) == list(range(3, 19))
    return pytest.mark.parametrize(("total", "expected"), pairs)


def critical(duel, total, attack="", damage=8):
    duel.play(f"/a orc {attack}; /roll ann attack 3; /roll ann critical {total}")
    return duel.play(f"/roll ann damage {damage}") if duel.dice() else duel


@rows({(3, 18): 19, (4, 17): 6, (5, 16): 11, (6, 15): 7, tuple(range(7, 15)): 3})
def test_8_of_2d_on_the_body_against_dr_5(total, expected):
    duel = critical(Duel(CLUB, orc={"armor": [{"dr": 5}], "attacks": [SWORD]}), total)
    assert duel.injuries() == {"torso": expected}
    assert ("knockdown" in duel.owed("Orc")) == (total in (7, 13, 14))
    assert ("Sword dropped" in duel["Orc"]["state"]) == (total == 12)


@rows(
    {(3,): {"face": 12}, (4, 5, 17): {"face": 5}, (6, 7): {"eye": 32}, (15,): {"face": 7}}
    | {tuple(range(8, 15)): {"face": 3}, (16,): {"face": 11}, (18,): {"face": 19}}
)
def test_8_of_2d_on_the_face_against_dr_5(total, expected):
    duel = Duel(CLUB, orc={"hp": 400, "armor": [{"dr": 5}], "attacks": [SWORD]})
    assert critical(duel, total, "face").injuries() == expected
    assert ("knockdown" in duel.owed("Orc")) == (total in (4, 5))
    assert ("Sword dropped" in duel["Orc"]["state"]) == (total == 14)
    assert ("deafened" in duel.log.lower()) == (total in (12, 13))
    assert (duel.play("/next").state.turn == duel["Ann"]["id"]) == (total == 8)


@pytest.mark.parametrize(("place", "injury"), [("skull", 40 + 8), ("eye", 48), ("neck", 28)])
def test_the_head_is_the_skull_the_eye_and_the_face(place, injury):
    pick = CLUB | {"damage": "2d pi"}
    duel = Duel(pick, orc={"hp": 900, "armor": [{"dr": 2}]})
    assert critical(duel, 3, place, damage=10).injuries() == {place: injury}


@pytest.mark.parametrize(
    ("attacks", "parry"),
    [
        ([], None),
        ([AXE], None),
        ([SWORD | {"parry": "7"}], None),
        ([AXE, AXE | {"name": "Bite"}], None),
        ([RIFLE], None),
        # The sheet's own figure is not the sword's, and so is bare-handed.
        ([SWORD], 7),
        ([AXE | {"name": "Claws"}], 7),
    ],
)
def test_dropping_all_takes_a_parry_that_needs_a_weapon(attacks, parry):
    duel = critical(Duel(CLUB, orc={"parry": 7, "block": 8, "attacks": attacks}), 12, damage=2)
    assert (duel["Orc"]["parry"], duel["Orc"]["block"]) == (parry, 8)


@pytest.mark.parametrize("attacks", [[], [AXE]])
def test_readying_gives_the_sheets_own_parry_back(attacks):
    duel = critical(Duel(CLUB, orc={"parry": 7, "attacks": attacks}), 12, damage=2)
    assert duel.play("/next; /ready")["Orc"]["parry"] == 7


@pytest.mark.parametrize(("attacks", "drawn"), [([AXE], "axe"), ([AXE, CLUB], "club")])
def test_the_sheets_own_parry_goes_with_the_weapon_in_hand(attacks, drawn):
    duel = critical(Duel(CLUB, orc={"parry": 7, "attacks": attacks}), 14, "face", damage=2)
    assert duel["Orc"]["parry"] is None
    assert duel.play(f"/next; /ready {drawn}")["Orc"]["parry"] == 7


def test_with_no_eye_a_6_is_as_a_4():
    duel = Duel(CLUB, orc={"armor": [{"dr": 5}], "traits": ["no_eyes"]})
    assert critical(duel, 6, "face").injuries() == {"face": 5}
    assert duel.target("Orc", "knockdown") == 10 - 5


def test_a_turn_lost_during_ones_own_turn_is_the_next():
    duel = Duel(CLUB).play("/next")
    critical(duel, 8, "face by ann", damage=2)
    assert duel.play(ROUND).state.turn == duel["Ann"]["id"]
    assert duel.play("/next").state.turn == duel["Orc"]["id"]


@pytest.mark.parametrize(("total", "damage", "shock"), [(9, 3, -3), (8, 3, -6), (8, 5, -8)])
def test_double_shock(total, damage, shock):
    assert critical(Duel(CLUB, orc={"hp": 19}), total, damage=damage)["Orc"]["penalty"] == shock


@pytest.mark.parametrize(
    ("total", "severity", "shock", "knockdown"),
    # HP 20 is RT 6, and 3, 6, 9 and 12 points are 1, 2, 4 and 4 on the scale.
    [
        (9, -5, -1, 0),
        (5, -4, -2, 0),
        (3, -2, -4, 1),
        (6, -2, -4, 1),
        (7, -5, -1, 1),
        (8, -5, -2, 0),
    ],
)
def test_under_conditional_injury(total, severity, shock, knockdown):
    duel = critical(Duel(CLUB, orc={"hp": 20}, rules="injury=conditional"), total, damage=3)
    orc = duel["Orc"]
    assert (orc["wounds"]["torso"]["severity"], orc["penalty"]) == (severity, shock)
    assert duel.owed("Orc").count("knockdown") == knockdown


@pytest.mark.parametrize(
    ("total", "place", "injury"),
    # 12 impaling against DR 3 and EP 5. What is blunted counts once, and the rest twice.
    [(9, "torso", 5 + 8), (4, "torso", 2 + 18), (17, "face", 3 + 14), (3, "face", 24)],
)
def test_what_halves_dr_halves_ep(total, place, injury):
    orc = {"armor": [{"dr": 3, "ep": 5}]}
    duel = Duel(CLUB | {"damage": "2d imp"}, orc=orc, rules="edge_protection=full")
    assert critical(duel, total, place, damage=12).injuries() == {place: injury}


@pytest.mark.parametrize(
    ("total", "place", "first"),
    # DR 15 is 4d+1, DR 7 is 2d, and DR 8 is 2d+1.
    [(9, "", "1d-1"), (5, "", "6d-1"), (3, "", "11d-1"), (4, "", "3d"), (17, "face", "3d-1")],
)
def test_under_armor_dice_only_the_first_hit_of_a_burst_changes(total, place, first):
    duel = Duel(RIFLE, orc={"armor": [{"dr": 15}]}, rules="guns=armor_dice")
    duel.play(f"/a orc @2 x2 {place}; /roll ann attack 4; /roll ann critical {total}")
    assert duel.dice() == [first, "1d-1"]


def miss(weapon, *totals, attack=""):
    duel = Duel(weapon).play(f"/a orc {attack}; /roll ann attack 18")
    return duel.play(";".join(f"/roll ann critical {total}" for total in totals))


def marks(duel):
    ann = duel["Ann"]
    return {one.lower() for one in (*ann["state"], *ann["effects"], ann["posture"])}


@rows(
    {(3, 4, 17, 18): "axe broken", (5, 6): "standing", (7, 13): "off balance"}
    | {(8, 12): "axe unready", (9, 10, 11, 14): "axe dropped", (15,): "arm out", (16,): "prone"}
)
def test_a_miss(total, expected):
    duel = miss(AXE, total)
    assert expected in marks(duel)
    assert (duel.injuries("Ann"), duel.owed("Ann")) == ({}, [])
    assert any(line.offer for line in duel.timeline.fight.log) == (total in (5, 6))


@pytest.mark.parametrize(
    ("totals", "expected", "owed"),
    [
        ((3,), "standing", ["critical"]),
        ((3, 17), "rifle broken", []),
        ((18, 16), "rifle dropped", []),
        ((16,), "off balance", []),
        ((5,), "standing", ["critical"]),
        ((6, 5), "standing", []),
        ((5, 8), "rifle unready", []),
        ((5, 4, 4), "rifle broken", []),
    ],
)
def test_a_miss_with_a_gun(totals, expected, owed):
    duel = miss(RIFLE, *totals, attack="@2")
    assert expected in marks(duel)
    assert duel.owed("Ann") == owed


@pytest.mark.parametrize(("kind", "again"), [("imp", 1), ("pi+", 1), ("cr", 0)])
def test_a_point_seldom_hits_its_wielder(kind, again):
    assert miss(AXE | {"damage": f"1d {kind}"}, 6).owed("Ann") == ["critical"] * again


def test_an_unarmed_miss_is_left_to_the_gm():
    assert miss(AXE | {"name": "Punch"}, 16)["Ann"]["posture"] == "standing"


def test_a_mishap_lasts_until_the_gm_readies_the_weapon():
    duel = miss(AXE, 9).play(ROUND).refuses("/a", "dropped")
    assert duel.play("/ready; /a").target() == 14
    duel = miss(AXE, 3).refuses("/ready", "Name the weapon")
    assert duel.play("/ready axe; /a").target() == 14


def test_off_balance_and_an_arm_out_end_by_themselves():
    duel = miss(AXE, 7)
    assert [duel.play("/next")["Ann"]["dodge"] for _ in range(2)] == [8, 10]
    duel = miss(AXE, 15).play("/time 1799 s").refuses("/a orc by ann", "weapon arm")
    assert duel.play("/time 1 s; /a orc by ann").target() == 14
