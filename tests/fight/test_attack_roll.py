"""The target number of an attack, what is refused, and what a total scores."""

import pytest
from duel import AXE, BOW, RIFLE, ROUND, SHOTGUN, SPEAR, SWORD, Duel

BEAM = {"name": "Beam", "damage": "2d burn tbb"}
TORCH = {"name": "Torch", "damage": "1d burn"}


def cases(table):
    return pytest.mark.parametrize(("given", "expected"), table.items())


@cases(
    {"axe": 0, "axe ?": 0, "axe skull": -7, "axe face": -5, "axe left hand": -4, "axe groin": -3}
    | {"spear vitals": -3, "spear eye": -9, "spear chink": -8, "spear chink neck": -10}
    | {"beam eye": -9, "beam chink torso": -8, "axe +3": 3, "axe -2 -1": -3}
    | {"axe determined": 4, "axe strong": 0, "axe double": 0, "axe telegraphic": 4}
    | {"axe deceptive 1": -2, "axe deceptive 5": -10, "axe rapid": -6, "axe -17": -17}
    | {"axe move": -11, "axe move -7": -11, "axe move -8": -12, "axe side": 0}
    | {"rifle @2 determined": 1, "rifle @2 move": -4, "bow @2 move": -2, "rifle @2 braced": 0}
    | {"rifle @2 vitals": -3, "rifle @3000 +9": -10}
)
def test_modifiers(given, expected):
    duel = Duel(AXE, SPEAR, BEAM, RIFLE, BOW, skill=20)
    assert duel.play(f"/a orc {given}").target() == 20 + expected


@cases(
    {"axe -18": "skill of 3", "axe deceptive 5 -1": "skill of 10", "axe dec move": "skill of 10"}
    | {
        "axe deceptive telegraphic": "both",
        "axe move strong": "both All-Out.* and Move and Attack",
    }
    | dict.fromkeys(["axe vitals", "axe eye", "axe chink", "torch eye"], "Only impaling")
    | dict.fromkeys(["axe @3", "axe x2", "axe braced"], "only for ranged")
    | {f"rifle @2 {how}": "only for melee" for how in ("strong", "double", "rapid", "tel", "dec")}
    | {"spear chink ?": "needs a location", "rifle": "How far", "rifle @3000.5": "reaches 3000"}
    | {"rifle @2 x11": "at most 10"}
)
def test_refusals(given, expected):
    Duel(AXE, SPEAR, TORCH, RIFLE, skill=20).refuses(f"/a orc {given}", expected)


@cases({"crouching": -2, "kneeling": -2, "sitting": -2, "crawling": -4, "prone": -4})
def test_the_attackers_posture_counts_only_in_melee(given, expected):
    duel = Duel().play(f"/set ann {given}")
    assert duel.play("/a orc axe").target() == 14 + expected
    assert duel.play("/a orc rifle @2").target() == 14


@pytest.mark.parametrize("posture", ["crouching", "prone"])
@cases({"": -2, "vitals": -5, "groin": -5, "left leg": -4, "?": -2, "left arm": -2, "face": -5})
def test_a_low_target_is_harder_to_shoot(posture, given, expected):
    duel = Duel().play(f"/set orc {posture}")
    assert duel.play(f"/a orc rifle @2 {given}").target() == 14 + expected
    assert duel.play("/a orc axe").target() == 14


@pytest.mark.parametrize("attack", ["axe", "rifle @2"])
def test_size_and_shock(attack):
    assert Duel(orc={"sm": 3}).play(f"ann 2 tox; /a orc {attack}").target() == 15


@pytest.mark.parametrize("trait", ["weapon_master", "trained_by_a_master"])
def test_a_masters_rapid_strike(trait):
    assert Duel(ann={"traits": [trait]}).play("/a orc axe rapid").target() == 11


@cases({2: 0, 3: -1, 5: -2, 7: -3, 10: -4, 15: -5, 20: -6, 30: -7, 150: -11, 200: -12, 2000: -18})
def test_range(given, expected):
    duel = Duel(RIFLE, skill=30)
    assert duel.play(f"/a orc @{given}").target() == 30 + expected
    assert duel.play(f"/a orc @{given}.1").target() == 29 + expected


@cases({5: 1, 9: 2, 13: 3, 17: 4, 25: 5, 50: 6, 100: 7, 200: 8, 400: 9})
def test_rapid_fire(given, expected):
    duel = Duel(RIFLE | {"rof": "400", "shots": None})
    assert duel.play(f"/a orc @2 x{given}").target() == 14 + expected
    assert duel.play(f"/a orc @2 x{given - 1}").target() == 13 + expected


def test_a_range_is_remembered_for_both_and_for_nobody_else():
    duel = Duel(orc={"attacks": [BOW | {"skill": 12}]}).add("Imp").play("/a orc rifle @10")
    assert duel.play("/a").target() == 10
    assert duel.play("/a ann by orc").target("Orc") == 8
    duel.refuses("/a imp rifle", "How far").play("/end").refuses("/a orc rifle by ann", "How far")


@pytest.mark.parametrize(
    ("attack", "total", "ann", "orc"),
    [
        ("axe", 4, ["critical"], []),
        ("axe", 5, [], ["defense"]),
        ("axe +1", 5, ["critical"], []),
        ("axe +1", 6, [], ["defense"]),
        ("axe +2", 6, ["critical"], []),
        ("axe +9", 7, [], ["defense"]),
        ("axe +2", 17, [], []),
        ("axe +1", 17, ["critical"], []),
        ("axe +9", 18, ["critical"], []),
        ("axe -8", 15, [], []),
        ("axe -8", 16, ["critical"], []),
        ("rifle @2 -8", 16, [], []),
        ("rifle @2", 17, ["critical"], []),
        ("axe telegraphic", 5, [], ["defense"]),
        ("axe telegraphic +1", 5, ["critical"], []),
        ("axe telegraphic", 17, ["critical"], []),
        ("axe telegraphic -8", 16, ["critical"], []),
        # Without the +4 these would be at 9, 7 and 6.
        ("axe telegraphic move", 16, [], []),
        ("axe telegraphic move -3", 16, [], []),
        ("axe telegraphic move -4", 16, ["critical"], []),
        ("axe neck", 11, [], []),
        ("axe neck +7", 17, [], []),
        ("axe neck +6", 16, [], ["defense"]),
        ("axe neck", "fail", [], []),
        ("axe left arm", 13, [], []),
        ("axe ?", 15, [], []),
        ("spear chink", 7, [], []),
    ],
)
def test_what_a_total_leads_to(attack, total, ann, orc):
    duel = Duel().play(f"/a orc {attack}; /roll ann attack {total}")
    assert (duel.owed("Ann"), duel.owed("Orc")) == (ann, orc)


@cases({"skull": 8, "eye": 6, "face": 10, "neck": 10, "vitals": 12, "groin": 12, "neck chink": 5})
def test_a_near_miss_is_one_hit_on_the_torsos_whole_armor(given, expected):
    duel = Duel(orc={"armor": [{"dr": 4}]}).play(f"/a orc rifle @2 x3 {given}")
    duel.play(f"/roll ann attack {expected}; /roll orc defense fail; /roll ann damage 10")
    assert (duel.injuries(), duel.dice()) == ({"torso": 6}, [])


@pytest.mark.parametrize(
    ("attack", "total", "dice"),
    [
        ("rifle @2 x4", 13, ["5d"]),
        ("rifle @2 x4", 12, ["5d"] * 2),
        ("rifle @2 x4", 8, ["5d"] * 4),
        ("rifle @2 x3", 8, ["5d"] * 3),
        ("shotgun @5", 14, ["1d+1"]),
        ("shotgun @5", 11, ["1d+1"] * 4),
        ("shotgun @5 +2", 7, ["1d+1"] * 9),
        ("shotgun @4.9", 7, ["4d+4"]),
        ("shotgun @4.9 x3", 10, ["4d+4"] * 2),
        ("axe", 7, ["2d+1"]),
        ("spear strong", 7, ["1d+4"]),
        ("maul strong", 7, ["3d+3"]),
    ],
)
def test_hits_and_their_dice(attack, total, dice):
    duel = Duel(AXE, SPEAR, RIFLE, SHOTGUN, {"name": "Maul", "damage": "3d cr"})
    assert duel.play(f"/a orc behind {attack}; /roll ann attack {total}").dice() == dice


@pytest.mark.parametrize(
    ("attack", "armor", "rules", "injury"),
    [
        ("shotgun @4", {"dr": 2}, "", 15 - 8),
        # The 4 points that EP blunts count as crushing, and the 7 beyond it as impaling.
        ("darts @4", {"dr": 1, "ep": 1}, "edge_protection=full", 4 + 7 * 2),
        ("rifle @499 +20", {"dr": 2}, "", 15 - 2),
        ("rifle @500 +20", {"dr": 2}, "", 7 - 2),
    ],
)
def test_distance_and_damage(attack, armor, rules, injury):
    darts = SHOTGUN | {"name": "Darts", "damage": "1d imp"}
    duel = Duel(RIFLE, SHOTGUN, darts, orc={"armor": [armor]}, rules=rules)
    duel.play(f"/a orc behind {attack}; /roll ann attack pass; /roll ann damage 15")
    assert duel.injuries() == {"torso": injury}


def test_a_flat_amount_lands_at_once_and_no_skill_lands_every_shot():
    duel = Duel(AXE | {"damage": "6 cr"}, RIFLE | {"skill": None})
    assert duel.play("/a orc axe behind; /roll ann attack 10").injuries() == {"torso": 6}
    assert duel.play("/a orc rifle x3").dice() == ["5d"] * 3


def test_each_hit_of_a_burst_has_its_own_random_location():
    duel = Duel(RIFLE | {"damage": "3 tox", "recoil": 1})
    duel.play("/a orc @2 x10 ? behind; /roll ann attack 7")
    assert sum(duel.injuries().values()) == 10 * 3
    assert len(duel.injuries()) > 1


AIM = "/aim orc rifle @2"


@pytest.mark.parametrize(
    ("before", "attack", "bonus"),
    [
        *((f"{AIM}; {ROUND};" * n, "", 3 + min(n, 3)) for n in (1, 2, 3, 4)),
        (f"{AIM}; {AIM}", "", 4),
        (AIM, "braced", 5),
        (AIM, "move", -4),
        (f"{AIM}; /a", "", 0),
        (f"{AIM}; /aim orc shotgun", "", 0),
        (f"{AIM}; /evaluate imp", "", 0),
        (f"{AIM}; /aim imp rifle; {AIM}", "", 4),
        (f"{AIM}; /a ann by orc; /roll orc attack 16", "", 4),
        (f"{AIM}; /a ann by orc; /roll orc attack 10; /roll ann defense 7", "", 0),
        (f"{AIM}; ann 1 tox; /roll ann aim 12", "", 4 - 1),
        (f"{AIM}; ann 1 tox; /roll ann aim 13", "", -1),
    ],
)
def test_aim(before, attack, bonus):
    duel = Duel(ann={"will": 12}, orc={"attacks": [SWORD]})
    duel.add("Imp", speed=1).play(f"/set imp fled; {before}")
    assert duel.play(f"/a orc rifle @2 {attack}").target() == 14 + bonus


def test_only_a_wound_puts_an_aim_at_risk():
    duel = Duel(ann={"armor": [{"dr": 3}]}).refuses("/aim orc axe", "only for ranged attacks")
    assert duel.play(f"{AIM}; ann 3 burn").owed("Ann") == []
    assert duel.play("ann 4 burn").owed("Ann") == ["aim"]


STUDY = f"/evaluate orc; {ROUND};"


@pytest.mark.parametrize(
    ("before", "attack", "bonus"),
    [
        *((STUDY * n, "axe", min(n, 3)) for n in (1, 2, 3, 4)),
        (f"/evaluate orc; {STUDY}", "axe", 1),
        (STUDY + ROUND, "axe", 0),
        (f"{STUDY} {ROUND}; {STUDY}", "axe", 1),
        (f"{STUDY} /evaluate imp; {ROUND}", "axe", 0),
        (STUDY, "axe telegraphic", 4),
        (STUDY, "rifle @2", 0),
    ],
)
def test_evaluate(before, attack, bonus):
    duel = Duel().add("Imp", speed=1).play(f"/set imp fled; {before}")
    assert duel.play(f"/a orc {attack}").target() == 14 + bonus


@cases({"determined": (None,) * 3, "double": (None,) * 3, "move": (10, None, 9), "": (10, 9, 9)})
def test_a_maneuver_costs_defenses_until_the_next_turn(given, expected):
    def defenses():
        return tuple(duel["Ann"][which] for which in ("dodge", "parry", "block"))

    duel = Duel(ann={"parry": 9, "block": 9}).play(f"/a orc axe {given}; /next")
    assert defenses() == expected
    duel.play("/next")
    assert defenses() == (10, 9, 9)


def test_shots_come_off_hit_or_miss_and_reloading_takes_its_time():
    duel = Duel(RIFLE | {"shots": 12}).refuses("/reload rifle", "is full")
    duel.play("/a orc @2 x10; /roll ann attack 16 -9").refuses("/a x3", "2 shots left")
    duel.play("/a x2").refuses("/a", "0 shots left")
    # The turn in which it fired is not one of the three.
    assert duel.play(f"/reload; {ROUND}; {ROUND}; {ROUND}").shots() == [0]
    assert duel.play("/next").shots() == [12]
    assert duel.play("/next; /a; /reload").shots() == [11]
    assert duel.play("/reload").shots() == [12]


@pytest.mark.parametrize(
    ("weapon", "lines", "left"),
    [
        (RIFLE, "orc rifle x3", 27),
        (RIFLE, "orc rifle; orc rifle", 28),
        (RIFLE, "orc 9 cr", 30),
        (RIFLE | {"shots": 2}, "orc rifle x3", 0),
        (RIFLE | {"shots": None}, "orc rifle x3", None),
        (SHOTGUN, "orc shotgun x9", 29),
        (SHOTGUN, "orc shotgun x10", 28),
        (RIFLE, "/a orc @2 x5; /roll ann attack skip; orc rifle x3", 25),
        (RIFLE, f"/a orc @2 x5; /roll ann attack skip; {ROUND}; orc rifle x3", 22),
    ],
)
def test_typed_hits_spend_the_shots_that_no_attack_roll_has_counted(weapon, lines, left):
    assert Duel(weapon, orc={"hp": 900}).play(lines).shots() == [left]


def test_modes_share_their_shots_if_they_hold_as_many():
    modes = [RIFLE | {"name": f"Rifle ({mode})"} for mode in ("single", "auto", "grenade")]
    duel = Duel(*modes[:2], modes[2] | {"shots": 1})
    assert duel.play("/a orc #2 @2 x5").shots() == [25, 25, 1]


def test_an_attack_costs_its_fp_even_if_it_misses_but_not_if_it_is_refused():
    duel = Duel(AXE | {"fp_cost": 3}).refuses("/a orc -12", "skill of 3")
    assert duel.play("/a orc; /roll ann attack 16")["Ann"]["current_fp"] == 7


@cases({"stunned": "is stunned", "unconscious": "out of the fight", "dead": "out of the fight"})
@pytest.mark.parametrize("line", ["/a orc axe", "/aim orc bow", "/feint orc", "/evaluate orc"])
def test_who_cannot_attack(given, expected, line):
    Duel().play(f"/set ann {given}").refuses(f"{line} by ann", expected)


def test_those_in_agony_cannot_attack():
    duel = Duel(rules="injury=conditional").play("ann 10 tox; /roll ann pain fail")
    duel.refuses("/a orc axe", "Agony")
