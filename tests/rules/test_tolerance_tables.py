"""The other forms of Injury Tolerance: costs, reminders, severed parts and swarms."""

import pytest
from support import HP, calc, fighter, owed, pick, point_costs, reminders

from tracker.errors import InputError
from tracker.fight.roster import Reattach

BOTH = pytest.mark.parametrize("rules", [{}, HP])
PARTS = "independent_body_parts"
SWARM = ["diffuse", "body_of_swarm"]


def troll(rules=HP, traits=(), **fields):
    figures = {"st": 17, "dx": 13, "hp": 19, "move": 7} | fields
    return fighter(rules, traits=[PARTS, "detachable_head", *traits], **figures)


def test_the_cost_of_each_form():
    costs = {"unliving": 20, "homogenous": 40, "diffuse": 100, "no_head": 7, PARTS: 35}
    costs |= dict.fromkeys(("no_blood", "no_brain", "no_eyes", "no_neck", "no_vitals"), 5)
    costs |= {"unbreakable_bones": 10}
    assert {trait: point_costs(traits=[trait])[0][1] for trait in costs} == costs
    assert point_costs(traits=["no_head", "no_brain", "fit"]) == [("No Head", 7)]


@pytest.mark.parametrize(
    ("traits", "label", "points"),
    [
        ([PARTS, "detachable_head"], "Independent Body Parts (+15%)", 41),
        ([PARTS, "instant_reattachment"], "Independent Body Parts (+50%)", 53),
        ([PARTS, "no_reattachment"], "Independent Body Parts (−60%)", 14),
        ([PARTS, "reattachment_only"], "Independent Body Parts (−50%)", 18),
        (["diffuse", "infiltration"], "Diffuse (+40%)", 140),
        (["diffuse", "swarm"], "Diffuse (+80%)", 180),
        (["diffuse", "swarm", "acts_while_scattered"], "Diffuse (+160%)", 260),
        (["diffuse", "misty"], "Diffuse (−40%)", 60),
        (["diffuse", "misty", "casts_while_misty"], "Diffuse (−20%)", 80),
        (SWARM, "Diffuse", 100),
        ([*SWARM, "scatter"], "Diffuse (+40%)", 140),
        ([*SWARM, "flying_swarm"], "Diffuse (+30%)", 130),
        ([*SWARM, "humanoid_form"], "Diffuse (+50%)", 150),
        ([*SWARM, "tenuous_form"], "Diffuse (−50%)", 50),
        ([*SWARM, "tenuous_form", "misty"], "Diffuse (−80%)", 20),
    ],
)
def test_the_cost_of_each_modifier(traits, label, points):
    assert point_costs(traits=traits) == [(label, points)]


def test_the_costs_by_level():
    for divisor, types, cost in [
        (2, [], ("Damage Reduction 2", 50)),
        (3, ["cr"], ("Damage Reduction 3 (−40%)", 45)),
        (4, ["cr", "cut"], ("Damage Reduction 4 (−20%)", 80)),
    ]:
        assert point_costs(damage_reduction=divisor, damage_reduction_types=types) == [cost]
    armor = [{"dr": 3, "ep": 4, "natural": True}, {"dr": 1, "natural": True}, {"dr": 9, "ep": 9}]
    assert point_costs(armor=armor, toughness=5) == [
        ("Natural DR 4", 20),
        ("Natural EP 4", 8),
        ("Toughness 5", 15),
    ]


def test_reminders():
    assert reminders() == []
    assert reminders(traits=["diffuse", "no_eyes", "no_neck", "fit"], damage_reduction=2) == [
        "Diffuse: most foes cannot slam or grapple it",
        "No Blood: immune to blood-borne toxins",
        "No Eyes: cannot be blinded",
        "No Neck: cannot be choked",
        "Fit",
        "Damage Reduction 2",
    ]
    assert reminders(
        toughness=1,
        hard_to_kill=2,
        hard_to_subdue=3,
        damage_reduction=4,
        damage_reduction_types=["cut", "cr"],
        regeneration="very_fast",
        vulnerabilities=[{"source": "silver", "multiplier": 3}],
        other_traits=["Night Vision"],
    ) == [
        "Toughness 1",
        "Hard to Kill 2",
        "Hard to Subdue 3",
        "Damage Reduction 4 (cr, cut)",
        "Regeneration (very fast)",
        "Vulnerable to silver × 3",
        "Night Vision",
    ]


def test_damage_reduction_may_be_limited_to_types():
    target = {"damage_reduction": 3, "damage_reduction_types": ["cr", "pi"]}
    assert [calc(f"6 {kind}", HP, target)["injury"] for kind in ("cr", "pi++", "burn")] == [2, 4, 6]


@pytest.mark.parametrize(
    ("rules", "location", "least"),
    [
        # HP 19 is RT 6, and cutting adds a step; to the neck, two.
        ({}, "left_arm", 7),
        ({}, "neck", 9),
        # An arm has 10 HP and a hand 7, which cutting's 1½ reaches; the neck's 2 must reach 19.
        (HP, "left_arm", 7),
        (HP, "left_hand", 5),
        (HP, "neck", 10),
    ],
)
def test_the_least_cut_that_severs(rules, location, least):
    def severed(damage, traits=(PARTS, "detachable_head"), armor=()):
        target = {"hp": 19, "traits": traits, "armor": armor}
        return calc(damage, rules, target, location=location, area=True)["severed"]

    assert [severed(f"{points} cut") for points in (least - 1, least)] == [False, True]
    assert not severed("20 imp")
    assert not severed("20 cut", armor=[{"ep": 20}])
    assert not severed("20 cut", traits=[PARTS] if location == "neck" else [])


def test_a_head_comes_off_at_exactly_hp():
    target = {"hp": 20, "traits": [PARTS, "detachable_head"]}
    assert calc("10 cut", HP, target, location="neck")["severed"]


def test_a_parts_own_hp_run_down_over_several_hits():
    hero = troll().hit("9 tox", "left_arm")
    assert pick(hero.wound("left_arm"), "injury", "loss_of_use") == (9, None)
    assert pick(hero.hit("1 tox", "left_arm").wound("left_arm"), "injury", "loss_of_use") == (
        10,
        "crippled",
    )
    assert (hero["current_hp"], hero["penalty"], hero.owed) == (19, 0, [])
    assert (
        troll().hit("9 tox", "left_arm").hit("1 cut", "left_arm").wound("left_arm")["loss_of_use"]
        == "severed"
    )


def test_healing_reaches_a_part_when_it_is_chosen_and_regeneration_always():
    def injuries(hero):
        return {place: wound["injury"] for place, wound in hero["wounds"].items()}

    hero = troll(regeneration="very_fast").hit("5 tox", "left_arm").hit("7 tox")
    assert injuries(hero.heal(1)) == {"left_arm": 5, "torso": 6}
    assert injuries(hero.wait(1)) == {"left_arm": 4, "torso": 5}
    assert injuries(hero.heal(3, "left_arm")) == {"left_arm": 1, "torso": 5}
    assert injuries(hero.heal(3, "left_arm")) == {"torso": 3}


@pytest.mark.parametrize(
    ("cuts", "name", "figures", "attacks", "notes"),
    [
        (
            ["left_arm"],
            "left arm",
            (10, 13, 5, 10),
            [("Punch", "thr-1 cr")],
            "Grapples legs at half ST; a weapon does −2 damage. Size Modifier: the owner's -2.",
        ),
        (
            ["left_hand", "left_arm"],
            "left arm",
            (10, 13, 5, 10),
            [("Club", "thr-1 cr")],
            "Size Modifier: the owner's -2.",
        ),
        (
            ["left_leg"],
            "left leg",
            (10, 11, 4, 10),
            [("Kick", "thr cr")],
            "Size Modifier: the owner's -2.",
        ),
        (
            ["left_foot", "left_leg"],
            "left leg",
            (10, 11, 5, 10),
            [("Club", "thr-1 cr")],
            "Size Modifier: the owner's -2.",
        ),
        (
            ["left_hand"],
            "left hand",
            (7, 13, 7, 10),
            [],
            "Climbs a foe and strangles at full ST. Size Modifier: the owner's -4.",
        ),
        (
            ["left_foot"],
            "left foot",
            (7, 11, 1, 4),
            [],
            "Trips those who fail to evade it. Size Modifier: the owner's -4.",
        ),
        (
            ["neck"],
            "head",
            (10, 13, 0, 0),
            [("Bite", "thr-1 cr")],
            "Bites in close combat. Size Modifier: the owner's -5.",
        ),
    ],
)
def test_the_statistics_of_each_severed_part(cuts, name, figures, attacks, notes):
    hero = troll()
    for location in cuts:
        hero.hit("20 cut", location)
    part = hero.part(name)
    assert part.statistics("hp", "dx", "move", "dodge") == figures
    assert [pick(one, "name", "damage") for one in part.statistics("attacks")[0]] == attacks
    assert part.statistics("notes") == (notes,)


def test_what_a_part_takes_from_its_owner():
    armor = [{"dr": 1, "ep": 0, "locations": ["arm"]}, {"dr": 5, "locations": ["torso"]}]
    fields = {"rt": 5, "ht": 12, "parry": 9, "block": 9, "balance_skill": 15, "armor": armor}
    hero = troll({}, ["combat_reflexes", "fit"], **fields).set(gain=["hidden"], posture="kneeling")
    arm = hero.suffer(-4, "left_hand").hit("20 cut", "left_arm").part("left arm")
    assert pick(arm, "side", "rt", "conditions") == ("party", 4, ["hidden"])
    assert (arm.defenses(), arm.severity("left_hand")) == ((10, None, None), -4)
    assert arm.statistics("name", "ht", "speed", "balance_skill") == (
        "Hero’s left arm",
        12,
        6.25,
        None,
    )
    assert [one["id"] for one in arm.statistics("traits")[0]] == ["fit"]
    assert [one["locations"] for one in arm.statistics("armor")[0]] == [["left_arm"]]
    assert list(arm.places_to_hit()) == ["left_arm", "left_hand", "large_area"]
    assert list(hero["wounds"]) == ["left_arm"]
    with pytest.raises(InputError, match=r"Hero has had that part severed$"):
        hero.hit("1 cr", "left_hand")
    hero.do(Reattach(owner=hero["id"], location="left_arm"))
    assert (list(hero["wounds"]), hero.severity("left_hand")) == (["left_hand"], -4)
    assert pick(hero.wound("left_hand"), "pain", "bleeding") == ("none", False)


@pytest.mark.parametrize(("rules", "spent", "destroyed"), [({}, 9, 85), (HP, 10, 110)])
def test_a_part_cannot_act_at_0_hp_and_dies_only_when_destroyed(rules, spent, destroyed):
    def arm_after(points):
        return troll(rules).hit("20 cut", "left_arm").part("left arm").hit(f"{points} tox")

    assert arm_after(spent - 1)["dodge"] is not None
    assert arm_after(spent).reasons("dodge") == ["Cannot act"]
    nearly = arm_after(destroyed - 1)
    assert not {"death", "consciousness"} & dict(nearly.owed).keys()
    assert (nearly["conditions"], arm_after(destroyed)["conditions"]) == ([], ["dead"])


@BOTH
def test_a_severed_leg_is_a_fall(rules):
    assert troll(rules).hit("20 cut", "left_leg")["posture"] == "prone"


def test_a_scattered_swarm_takes_the_share_covered():
    target = {"hp": 100, "traits": ["diffuse", "swarm"], "conditions": ["scattered"]}
    shares = {100: 50, 10: 5, 9: 4, 0: 0}
    found = {one: calc("50 cr ex", HP, target, percent_covered=one)["basic"] for one in shares}
    assert (found, calc("50 cr", HP, target)["basic"]) == (shares, 0)


@pytest.mark.parametrize(("rules", "dispersed", "dead"), [({}, 9, 19), (HP, 10, 20)])
def test_where_a_body_of_swarm_is_dispersed_and_dead(rules, dispersed, dead):
    points = dispersed - 1, dispersed, dead - 1, dead
    found = [fighter(rules, traits=SWARM).hit(f"{one} tox", area=True) for one in points]
    assert [hero["conditions"] for hero in found] == [[], ["dispersed"], ["dispersed"], ["dead"]]
    assert (found[1].owed, found[1]["move"]) == ([], None)


@BOTH
def test_a_tenuous_form_owes_will_at_each_injury(rules):
    target = {"will": 12, "traits": [*SWARM, "tenuous_form"], "armor": [{"dr": 1}]}
    found = [dict(owed(calc(damage, rules, target))) for damage in ("1 cr", "2 cr", "5 fat")]
    assert [rolls.get("cohesion") for rolls in found] == [None, 12, None]


@pytest.mark.parametrize(
    ("kind", "total", "owes"), [("pain", 10, False), ("pain", 11, True), ("balance", 11, False)]
)
def test_a_tenuous_form_owes_will_after_failing_ht_and_no_other_roll(kind, total, owes):
    hero = fighter(traits=[*SWARM, "tenuous_form"]).hit("8 cr").answer("cohesion", 10)
    assert ("cohesion" in dict(hero.answer(kind, total).owed)) == owes


@BOTH
def test_a_tenuous_form_takes_a_second_per_point_to_reform(rules):
    hero = fighter(rules, traits=[*SWARM, "tenuous_form"])
    hero.hit("3 tox", area=True).answer("cohesion", 11).pass_all().hit("1 tox")
    assert "cohesion" not in dict(hero.owed)
    assert "Reforms in 4 seconds" in hero["state"]
