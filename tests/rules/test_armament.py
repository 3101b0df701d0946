"""Which attacks a combatant can use, and which ways of attacking are refused."""

import pytest
from duel import AXE, BOW, RIFLE
from records import AIM, BY_HP, BY_SEVERITY, SWARM, ann

from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.combatant import WeaponState
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move
from tracker.rules import ammunition, armament, criticals, hands
from tracker.rules.attack_plan import plan_attack
from tracker.rules.move_needs import attacks_left

BITE = {"name": "Bite", "damage": "1d-2 cr"}
FIREBALL = {"name": "Fireball", "damage": "1d burn/point"}
ORC = ann(id="orc", name="Orc")


def mode(typed):
    return ann(attacks=[typed]).sheet.attacks[0]


def crippled(*locations):
    return {location: {"crippling": "fresh"} for location in locations}


def planned(attack, attacker=None, target=ORC, **options):
    attack = Attack(**{"skill": 14, **attack})
    return plan_attack(attacker or ann(), target, attack, AttackOptions(**options), BY_HP)


@pytest.mark.parametrize(
    ("body", "attack", "held"),
    [
        ("humanoid", AXE, True),
        ("humanoid", AXE | {"uses": "left_arm"}, True),
        ("humanoid", AXE | {"uses": "hand"}, True),
        ("humanoid", AXE | {"uses": "left_foot"}, False),
        ("humanoid", {"name": "Sharp Claws"}, False),
        ("vehicle", RIFLE, False),
    ],
)
def test_only_what_is_in_a_hand_can_be_dropped(body, attack, held):
    assert hands.is_held(ann(body).sheet, mode(attack)) == held


@pytest.mark.parametrize(
    ("attack", "fields", "cause"),
    [
        (AXE, {"wounds": crippled("right_hand")}, "it needs the weapon arm"),
        (AXE, {"wounds": crippled("left_arm")}, None),
        (
            AXE,
            {"wounds": crippled("left_arm"), "traits": ["left_handed"]},
            "it needs the weapon arm",
        ),
        (AXE | {"block": 9}, {"wounds": crippled("left_arm")}, "it needs the shield arm"),
        (AXE | {"block": 9}, {"wounds": crippled("right_arm")}, None),
        (AXE | {"uses": "left_hand"}, {"wounds": crippled("left_arm")}, "it needs the left hand"),
        (BITE, {"wounds": crippled("right_arm")}, None),
        ({"name": "Punch"}, {"wounds": crippled("right_arm")}, None),
        (BITE, {"traits": ["diffuse", "misty"]}, "mist cannot attack"),
        (AXE, {"conditions": ["reforming"]}, "until it has reformed, a swarm can only bite"),
        (BITE | {"damage": "thr cr"}, {"conditions": ["reforming"]}, None),
        (AXE, {"weapon_states": {"axe": "dropped"}}, "it is dropped"),
    ],
)
def test_why_an_attack_cannot_be_used(attack, fields, cause):
    assert armament.why_not_ready(ann(**fields), mode(attack)) == cause


def test_a_swarm_has_one_bite_for_thrust_that_needs_no_arm():
    swarm = ann(traits=SWARM, attacks=[AXE], wounds=crippled("right_arm"))
    assert [str(one.damage) for one in armament.attacks_of(swarm)] == ["2d+1 cut", "thr cr"]
    ready = [one for one in armament.attacks_of(swarm) if not armament.why_not_ready(swarm, one)]
    assert [one.name for one in ready] == ["Swarm's bite"]
    assert len(armament.attacks_of(ann(traits=SWARM, attacks=[BITE | {"damage": "Thr cr"}]))) == 1


def test_the_usual_attack_is_the_last_one_made_or_the_first_that_is_ready():
    who = ann(attacks=[AXE, BITE, BOW])
    assert armament.usual_attack(who) == 0
    assert armament.usual_attack(who, lambda attack: attack.is_ranged) == 2
    assert armament.usual_attack(who.but(last_attack=mode(BOW))) == 2
    disarmed = who.but(last_attack=mode(AXE), weapon_states={"axe": "dropped"})
    assert armament.usual_attack(disarmed) == 1
    assert armament.usual_attack(ann()) is None


@pytest.mark.parametrize(("skill", "usual"), [(None, 1), (6, 1), (7, 2)])
def test_on_an_imported_sheet_it_is_the_one_likely_to_do_the_most(skill, usual):
    """The bite's mean of 1.5 lands half the time. The axe's 8 lands 9% at skill 6, 16% at 7."""
    attacks = [{"name": "Net", "skill": 16}, BITE | {"skill": 10}, AXE | {"skill": skill}]
    assert armament.usual_attack(ann(attacks=attacks, source="ann.gcs")) == usual
    assert armament.usual_attack(ann(attacks=attacks)) == 0


def test_the_weapon_in_hand_is_the_last_one_used_that_is_held():
    who = ann(attacks=[BITE, AXE, BOW])
    bite, _, bow = who.sheet.attacks
    archer = hands.after_wielding(who, bow)
    wielders = (who, hands.after_wielding(who, bite), archer, hands.after_wielding(archer, bite))
    assert [hands.weapon_to_drop(one) for one in wielders] == ["axe", "axe", "bow", "bow"]
    assert hands.weapon_to_drop(ann(attacks=[BITE])) is None


def test_dropping_everything_mends_nothing():
    who = ann(attacks=[BITE, AXE, BOW], weapon_states={"axe": "broken"})
    results = criticals.results_for(who, criticals.DROPS_ALL)
    assert [(one.weapon, one.state) for one in results] == [("bow", "dropped")]


@pytest.mark.parametrize(("weapon", "kept"), [("bow", False), ("axe", True)])
def test_aim_is_lost_only_with_its_own_weapon(weapon, kept):
    who = ann(attacks=[AXE, BOW], effects=[AIM])
    assert (AIM in hands.with_weapon(who, weapon, WeaponState.DROPPED).effects) == kept


def test_firing_spends_shots_and_ends_only_that_weapons_reload():
    rifle, bow = mode(RIFLE), mode(BOW)
    who = ammunition.beginning_to_reload(ammunition.beginning_to_reload(ann(), rifle), bow)
    who = ammunition.after_firing(ammunition.after_firing(who, rifle, 3), rifle, 4)
    assert [ammunition.shots_left(who, one) for one in (rifle, bow)] == [23, 1]
    assert [bool(ammunition.reloading_of(who, one)) for one in (rifle, bow)] == [False, True]
    assert ammunition.after_firing(who, rifle.but(shots=None), 1) == who


@pytest.mark.parametrize(
    ("moves", "allowed"),
    [([], 1), (["strong"], 1), (["double"], 2), (["rapid"], 2), (["double", "rapid"], 3)],
)
def test_the_attacks_that_a_turn_allows(moves, allowed):
    assert attacks_left(ann(), [Move(one) for one in moves]) == allowed


@pytest.mark.parametrize(
    ("attack", "options", "cause"),
    [
        (BOW, {"moves": ["strong"]}, r"All-Out Attack \(Strong\) is only for melee attacks"),
        (BOW, {"moves": ["double"]}, r"All-Out Attack \(Double\) is only for melee attacks"),
        (BOW, {"moves": ["deceptive"]}, "Deceptive Attack is only for melee attacks"),
        (BOW, {"moves": ["telegraphic"]}, "Telegraphic Attack is only for melee attacks"),
        (BOW, {"moves": ["rapid"]}, "Rapid Strike is only for melee attacks, and not for Bow"),
        (AXE, {"yards": 0}, "A range is only for ranged attacks"),
        (AXE, {"shots": 2}, "A number of shots is only for ranged attacks"),
        (AXE, {"moves": ["braced"]}, "Braced is only for ranged attacks, and not for Axe"),
        (
            AXE,
            {"moves": ["deceptive", "telegraphic"]},
            "An attack cannot be both Telegraphic Attack and Deceptive",
        ),
        (
            AXE,
            {"moves": ["move_and_attack", "strong"]},
            "An attack cannot be both All-Out .* and Move and Attack",
        ),
        (AXE, {"moves": ["chink"], "location": "?"}, "A chink needs a location"),
        (AXE, {"moves": ["chink"]}, "Only impaling, .* can aim at a chink"),
        (AXE, {"location": "vitals"}, "Only impaling, .* can aim at the vitals"),
        (FIREBALL, {"location": "eye"}, "Only impaling, .* can aim at the eye"),
        (AXE, {"modifier": -12}, "An attack needs a skill of 3, and this leaves 2"),
        (
            AXE,
            {"moves": ["deceptive"] * 2, "modifier": -1},
            "A Deceptive Attack needs a skill of 10, .* 9",
        ),
        (AXE, {"points": 2}, "Axe takes no points of energy"),
        (AXE, {"damage_type": "burn"}, "Axe does “2d\\+1 cut”, not burning"),
        (AXE | {"damage": "3d(5)"}, {}, r"What type is Axe’s 3d\(5\)"),
        ({"name": "Net", "skill": None}, {}, "Net has neither a skill nor damage"),
        (BOW, {}, "How far away is Orc"),
        (BOW, {"yards": 201}, "Bow reaches 200 yards, and not 201"),
        (RIFLE, {"yards": 2, "shots": 11}, "Rifle fires at most 10 shots a turn"),
        (RIFLE | {"shots": 2}, {"yards": 2, "shots": 3}, "Rifle has 2 shots left"),
    ],
)
def test_a_refusal_names_its_cause(attack, options, cause):
    with pytest.raises(InputError, match=f"^{cause}"):
        planned(attack, **options)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"conditions": ["unconscious"]}, "is out of the fight"),
        ({"effects": ["in reserve"]}, "is in reserve"),
        ({"conditions": ["stunned"]}, "is stunned"),
        ({"effects": ["dazed"]}, "is dazed"),
        ({"effects": [{"name": "Winded", "condition": "loses_turn"}]}, "has lost a turn"),
        ({"wounds": {"torso": {"severity": 0, "pain": 5}}}, "is in Agony"),
        ({"id": "orc"}, "needs a target other than Ann"),
    ],
)
def test_who_cannot_attack(fields, cause):
    with pytest.raises(InputError, match=f"^Ann {cause}$"):
        plan_attack(ann(**fields), ORC, Attack(**AXE), AttackOptions(), BY_SEVERITY)


def test_damage_without_a_type_takes_the_one_given():
    assert (
        str(planned(AXE | {"damage": "3d(5)"}, damage_type="burn").exchange.hit.damage)
        == "3d(5) burn"
    )
    assert str(planned(AXE, damage_type="cut").exchange.hit.damage) == "2d+1 cut"


def test_energy_is_refused_only_if_it_would_fell_the_attacker():
    tired = ann(fp_lost=16)
    assert planned(FIREBALL, tired, points=3).exchange.hit.points == 3
    assert planned(FIREBALL, ann(fp=0), points=9).exchange.hit.points == 9
    for attack, points in ((FIREBALL, 4), (FIREBALL | {"fp_cost": 3}, None)):
        with pytest.raises(InputError, match="costs 4 FP, and Ann has −6"):
            planned(attack, tired, points=points)


@pytest.mark.parametrize(
    ("moves", "is_behind"), [([], False), (["side"], False), (["behind"], True)]
)
def test_only_an_attack_from_behind_meets_the_armor_of_the_back(moves, is_behind):
    assert planned(AXE, moves=moves).exchange.hit.from_behind == is_behind


def test_a_grenade_is_not_the_usual_attack_of_an_imported_sheet():
    grenade = {"name": "Grenade", "damage": "8d cr ex", "skill": 14}
    attacks = [grenade, AXE | {"skill": 10}]
    assert armament.usual_attack(ann(attacks=attacks, source="ann.gcs")) == 1
    assert armament.usual_attack(ann(attacks=[grenade], source="ann.gcs")) == 0
