"""The working of a hit, line by line, with the arithmetic done from the rules."""

import pytest
from support import BOOK, HP, MAIL, calc, vest

PLATE = {"name": "Plate", "dr": 6}
TROLL = {"traits": ["independent_body_parts"]}


def working(damage, rules=None, target=None, **hit):
    """The steps up to the result, and the result."""
    steps = list(calc(damage, rules, target, **hit)["steps"])
    last = next(index for index, step in enumerate(steps) if step.startswith("Result"))
    return steps[: last + 1]


def test_a_sword_on_mail():
    target = {"armor": [MAIL | {"name": "Mail"}]}
    assert working("sw+1 cut", {}, target, attacker_st=13, roll=11) == [
        "sw+1 cut at ST 13: 2d cut",
        "Rolled on 2d: 11",
        "Mail (book DR 4): DR 2, EP 5",
        "DR 2 stops: 2",
        "EP 5 blunts: 5",
        "Blunted, crushing: 5 × 1",
        "Through, cutting: 4 × 1½",
        "Wound potential of 7 (in all, 7 × 1½): 3",
        "Severity steps for × 1½: +1",
        "Robustness Threshold: −4",
        "Severity: 0",
        "Result: Crippled (severity 0)",
    ]


def test_every_term_of_a_severity():
    rules, target = {"severity_die": True}, {"damage_reduction": 2}
    assert working(
        "13 imp", rules, target, location="left_arm", vulnerability=3, severity_roll=5
    ) == [
        "Damage: 13 imp",
        "Through, impaling to the arm: 13 × 1",
        "Wound potential of 13: 5",
        "Robustness Threshold: −4",
        "Vulnerability × 3: +3",
        "Damage Reduction ÷ 2: −2",
        "Severity die, a 5: +1",
        "Severity: +3",
        "The most for the left arm: 0",
        "Result: Crippled (severity 0), left arm destroyed",
    ]


def test_every_term_of_an_injury():
    target = {"damage_reduction": 2, "toughness": 1, "hp_lost": 6}
    assert working("5 cut", HP, target, location="left_arm", vulnerability=3) == [
        "Damage: 5 cut",
        "Through, cutting: 5 × 1½",
        "Toughness: −1",
        "Vulnerability: × 3",
        "Damage Reduction: ÷ 2",
        "Injury: 9",
        "The most that the left arm passes on: 6",
        "HP 4 becomes: −2",
        "Result: 6 HP of injury, left arm crippled",
    ]


def test_all_that_happens_to_a_piece_of_armor():
    armor = [
        {"name": "Shell", "dr": 9, "ep": 12, "hardened": 1, "variable": "1d"},
        {"name": "Hide", "dr": 6, "natural": True},
    ]
    hit = {"chink": True, "edge": "blunt", "armor_roll": 3}
    assert working("4(3) cut", HP, {"armor": armor, "toughness": 12}, **hit) == [
        "Damage: 4(3) cut",
        "Shell (1d adds 3, hardened to ÷ 2, chink ÷ 2, blunt edge): DR 3, EP 6",
        "Hide (÷ 3, chink ÷ 2): DR 1",
        "Toughness and EP join as DR: +2",
        "DR 6 stops: 4",
        "Result: No injury",
    ]


def test_a_blast():
    target = {"hp": 20, "st": 5, "armor": [PLATE | {"locations": ["torso"]}]}
    hit = {"roll": 20, "critical": "double", "half_damage": True, "distance": 1}
    assert working("6d(2) cr ex dkb", HP, target, **hit) == [
        "Damage: 6d(2) cr ex dkb",
        "Rolled on 6d: 20",
        "Critical hit, double damage: 40",
        "Past half-damage range, halved: 20",
        "Blast at 1 yd, ÷ 3, no divisor: 6",
        "Plate (book DR 6): DR 5, EP 2",
        "Large area: mean of the torso's DR 5 and 0: DR 3",
        "Mean of the torso's EP 2 and 0: EP 1",
        "DR 3 stops: 3",
        "Through, crushing: 3 × 1",
        "Injury: 3",
        "HP 20 becomes: 17",
        "Knockback, a yard per 3, doubled: 4 yards",
        "Result: 3 HP of injury",
    ]


def test_a_rifle_through_plate_and_a_vest():
    target = {"armor": [PLATE | {"dr": 7}, vest(2) | {"name": "Vest"}]}
    assert working("3dx2 pi", HP, target, gun=True, half_damage=True, roll=7) == [
        "Damage: 3dx2 pi",
        "Plate: DR 7",
        "Vest: DR 2",
        "Past half-damage range, armor counts double",
        "Counted as dice: 6d",
        "6d against 4d (DR 14) of hard armor: leaves 2d",
        "2d against DR 4 of soft armor: leaves 2d-1",
        "Rolled on 2d-1: 7",
        "Past half-damage range, halved: 3",
        "Through, piercing: 3 × 1",
        "Injury: 3",
        "HP 10 becomes: 7",
        "Result: 3 HP of injury",
    ]


def test_everything_overruled():
    overrule = {"dr": 1, "ep": 2, "multiplier": 3, "injury": 4}
    assert working("9 cut", HP, {"armor": [PLATE]}, overrule=overrule) == [
        "Damage: 9 cut",
        "Plate (book DR 6): DR 5, EP 2",
        "DR overruled: DR 1",
        "EP overruled: EP 2",
        "DR 1 stops: 1",
        "EP 2 blunts: 2",
        "Blunted, crushing: 2 × 1",
        "Through, multiplier overruled: 6 × 3",
        "Injury: 20",
        "Injury overruled: 4",
        "HP 10 becomes: 6",
        "Result: 4 HP of injury",
    ]


def test_poison_in_the_skull():
    assert working("1 tox", HP, location="skull") == [
        "Damage: 1 tox",
        "Through, toxic: 1 × 1",
        "Injury: 1",
        "HP 10 becomes: 9",
        "Result: 1 HP of injury",
    ]


def gun(rules, *armor, **hit):
    return {"rules": HP | rules, "target": {"armor": armor}, "gun": True, **hit}


DIFFUSE = {"traits": ["diffuse"]}
SCATTERED = {"traits": ["diffuse", "swarm"], "conditions": ["scattered"]}
MIST = {"traits": ["diffuse", "misty"]}
MACHINE = {"traits": ["machine"]}
FOAM = {"armor": [{"name": "Foam", "dr": 9, "wear": "ablative"}]}
EDGED = {"armor": [{"name": "Silk", "ep": 4}]}


@pytest.mark.parametrize(
    ("damage", "hit", "lines"),
    [
        ("thr cr", {"attacker_st": 13}, ["thr cr at ST 13: 1d cr"]),
        ("1d-3 cut", {"roll": -2}, ["Rolled on 1d-3: −2", "At least: 1"]),
        ("2 cr tbb", {}, ["Only burning damage can be a tight beam"]),
        ("2 cr", {"distance": 2}, ["Distance weakens only an explosion (ex)"]),
        ("9 cr ex", {"distance": 1.5}, ["Blast at 1.5 yd, ÷ 4.5: 2"]),
        ("2d cr", {"rules": {"damage_dice": "2d"}}, ["As 2d damage: d6+d8-1"]),
        ("2d cr", {"rules": {"damage_dice": "average"}}, ["Average damage: 7"]),
        ("2d cr", {"critical": "maximum"}, ["Critical hit, maximum damage: 12"]),
        ("8 cr", {}, ["Knockback, a yard per 8: 1 yard"]),
        (
            "3 cr",
            {"location": "skull"},
            ["Skull: DR 2", "DR 2 stops: 2", "Through, crushing to the skull: 1 × 4"],
        ),
        ("3(0.5) cr", {}, ["Against a divisor below 1, no armor counts as: DR 1"]),
        ("3 cut", {"target": EDGED, "edge": "ignores_ep"}, ["Silk (edge ignores EP): DR 0, EP 0"]),
        (
            "5 cut",
            {"target": EDGED, "rules": {"edge_protection": "simplified"}},
            ["5 is more than EP 4, which gives way"],
        ),
        (
            "3 pi",
            {"target": EDGED | {"traits": ["unliving"]}},
            ["Blunted, no worse than piercing: 3 × 1/3"],
        ),
        (
            "3 pi",
            {"target": EDGED, "rules": {"ep_never_worse": True}},
            ["Blunted, crushing: 3 × 1"],
        ),
        ("5 cr", {"target": {"armor": [vest(5)]}, "rules": BOOK}, ["Blunt trauma: 1 × 1"]),
        ("3 pi", {"target": {"traits": ["unliving"]}}, ["Through, piercing, Unliving: 3 × 1/3"]),
        (
            "3 pi",
            {"target": {"traits": ["homogenous"]}},
            ["Through, piercing, Homogenous: 3 × 1/5"],
        ),
        (
            "3 cr",
            {"target": DIFFUSE, "location": "face"},
            ["Through, crushing, no weak spot here: 3 × 1"],
        ),
        (
            "3 burn tbb",
            {"location": "vitals"},
            ["Damage: 3 burn tbb", "Through, a tight beam to the vitals: 3 × 2"],
        ),
        ("1 pi-", {}, ["Severity: −8", "Result: No wound"]),
        ("1 pi-", {"rules": HP}, ["Injury, at least 1: 1"]),
        ("3 cr", {"target": DIFFUSE}, ["Severity: −3", "The most for a Diffuse target: −4"]),
        ("2 cr", {"target": DIFFUSE}, ["Severity: −4", "Result: Minor Wound (severity −4)"]),
        (
            "3 cr",
            {"target": DIFFUSE, "rules": HP},
            ["Injury: 3", "The most for a Diffuse target: 2"],
        ),
        ("2 cr", {"target": DIFFUSE, "rules": HP}, ["Injury: 2", "HP 10 becomes: 8"]),
        ("6 burn", {"location": "left_arm", "rules": HP}, ["Injury: 6", "HP 10 becomes: 4"]),
        ("200 burn ex", {}, ["Severity: +8", "The most for the large area: +6"]),
        ("2 cr", {"overrule": {"severity": 1}}, ["Severity: −4", "Severity overruled: +1"]),
        ("3 fat", {}, ["FP: −3", "Result: 3 FP lost"]),
        ("9 cr", {"target": SCATTERED}, ["Scattered, only area attacks hurt: 0"]),
        ("9 cr ex", {"target": SCATTERED, "percent_covered": 50}, ["Scattered, 50% covered: 4"]),
        (
            "3 cr",
            {"target": TROLL, "location": "left_arm"},
            ["Severity: −3", "The part bears the wound alone", "Result: Minor Wound (severity −3)"],
        ),
        (
            "3 cr",
            {"target": TROLL, "location": "left_arm", "rules": HP},
            ["Injury: 3", "The part bears it alone, on its 5 HP", "Result: 3 HP to the part"],
        ),
        (
            "4 cut",
            {"target": TROLL, "location": "left_arm"},
            ["Severity: −1", "Result: Left arm severed"],
        ),
        (
            "4 cut",
            {"target": TROLL, "location": "left_arm", "rules": HP},
            ["Injury: 6", "Result: Left arm severed"],
        ),
        ("9 cr", {"target": MIST}, ["Misty, only area attacks hurt: 0"]),
        ("9 cr ex", {"target": MIST}, ["Through, crushing: 9 × 1"]),
        ("3 tox", {"target": MACHINE}, ["Machine: no toxic damage", "Result: No wound"]),
        ("3 fat", {"target": MACHINE}, ["Machine: no fatigue damage", "Result: No effect"]),
        ("3 cr nw", {}, ["No wounding (nw)", "Result: No wound"]),
        ("3 burn", {"target": FOAM}, ["Foam wears: DR −3"]),
        ("2dx1.5 cr", {"roll": 3}, ["Rolled on 2d: 3", "× 1.5: 4"]),
        ("1d burn/point", {"points": 3}, ["For 3 points of energy: 3d"]),
        ("3d cr", {"strong": True}, ["All-Out Attack (Strong): 3d+3"]),
        ("1d+1 pi", {"close_load": 4}, ["A load of pellets at close range, × 4: 4d+4"]),
        ("9 cut", {"target": EDGED, "critical_armor": "half"}, ["Armor counts × 1/2: DR 0, EP 2"]),
        ("3d pi", gun({}, PLATE, critical_armor="half"), ["Armor counts × 1/2: DR 3"]),
        ("1d-8 cut", {}, ["No roll of 1d-8 gives more than: 1"]),
        ("9 pi", gun({}), ["A number is damage already rolled, so no armor dice"]),
        ("4d pi", gun({"guns": "split"}), ["Split damage: 1d+11"]),
        ("1d pi", gun({}, vest(7)), ["1d against 2d (DR 7) of soft armor: stopped"]),
        (
            "2d pi",
            gun({}, vest(7)),
            ["2d against 2d (DR 7) of soft armor, a tie for the armor: stopped"],
        ),
        (
            "2d pi",
            gun({}, overrule={"dr": 3}),
            ["DR overruled: DR 3", "2d against DR 3 of hard armor: leaves 2d-3"],
        ),
        ("2d pi", gun({}, PLATE, critical="double"), ["Critical hit, double damage: 4d"]),
        (
            "2d+1 pi",
            gun({"dice_ties": "roll"}, vest(7), roll=0),
            [
                "2d+1 against 2d (DR 7) of soft armor, a tie: leaves 1d-3",
                "Rolled on 1d-3: 0",
                "The bullet just gets through, spent",
            ],
        ),
        (
            "2d+1 pi",
            gun({"dice_ties": "backface"}, vest(7), roll=2),
            ["The vest holds, and bends inward", "Blunted, crushing: 2 × 1"],
        ),
    ],
)
def test_the_lines_that_a_rule_adds(damage, hit, lines):
    steps = working(damage, **hit)
    start = steps.index(lines[0])
    assert steps[start : start + len(lines)] == lines


@pytest.mark.parametrize("note", ["swelling", "sore throat"])
def test_a_note_is_not_taken_for_thrust_or_swing(note):
    assert working(f"3 cr + {note}")[0] == f"Damage: 3 cr + {note}"
