"""Which defenses are offered, at what numbers, and what comes of them."""

import pytest
from duel import AXE, ROUND, SWORD, Duel

GUARD = {"dodge": 9, "parry": 10, "block": 11, "db": 2}
RAPIER = SWORD | {"name": "Rapier", "parry": "9F"}
DEFENDS = "/a orc axe; /roll ann attack 10; /roll orc defense"


def offer(dodge, parry=None, block=None):
    named = {"dodge": dodge, "parry": parry, "block": block}
    return {name: target for name, target in named.items() if target is not None}


@pytest.mark.parametrize(
    ("before", "attack", "expected"),
    [
        ("", "axe", offer(9, 10, 11)),
        ("", "axe deceptive 2", offer(7, 8, 9)),
        ("", "axe telegraphic", offer(11, 12, 13)),
        ("", "axe side", offer(7, 8, 9)),
        ("", "axe behind", None),
        ("", "knife @2", offer(9, 8, 11)),
        ("", "bow @2", offer(9, None, 11)),
        ("", "rifle @2", offer(7)),
        ("/set orc stunned; /set orc prone", "axe", offer(2, 3, 4)),
        ("/set orc unconscious", "axe", None),
        ("orc 51 burn left arm; /roll all pass", "axe", offer(7, 8)),
        ("orc 51 burn left arm; /roll all pass", "rifle @2", offer(7)),
        ("orc 51 burn right arm; /roll all pass", "axe", offer(9, None, 11)),
        (f"{DEFENDS} 10 dodge", "axe", offer(9, 10, 11)),
        (f"{DEFENDS} 10", "axe", offer(9, 10)),
        (f"{DEFENDS} 10 parry; {DEFENDS} 10 parry", "axe", offer(9, 2, 11)),
        (f"{DEFENDS} 10 parry; {DEFENDS} 10 block; /next; /next", "axe", offer(9, 10, 11)),
        (f"{DEFENDS} 10 dodge retreat", "axe", offer(12, 11, 12)),
        (f"{DEFENDS} 10 dodge retreat", "bow @2", offer(9, None, 11)),
        (f"{DEFENDS} 10 dodge retreat; {ROUND}", "axe", offer(9, 10, 11)),
        (f"{DEFENDS} 18 dodge", "axe", offer(6, 7, 8)),
        (f"{DEFENDS} 18 block; {ROUND}", "axe", offer(9, 10)),
        (f"{DEFENDS} 18 block; {ROUND}; /ready by orc", "axe", offer(9, 10, 11)),
    ],
)
def test_what_is_offered(before, attack, expected):
    assert Duel(orc=GUARD).play(before).defenses(attack) == expected


def test_combat_reflexes_add_to_each():
    assert Duel(orc=GUARD | {"traits": ["combat_reflexes"]}).defenses() == offer(10, 11, 12)


@pytest.mark.parametrize(
    ("weapon", "traits", "second"),
    [
        (SWORD, [], 5),
        (RAPIER, [], 7),
        (SWORD, ["weapon_master"], 7),
        (SWORD, ["trained_by_a_master"], 7),
        (RAPIER, ["weapon_master"], 8),
    ],
)
def test_a_second_parry(weapon, traits, second):
    duel = Duel(orc={"attacks": [weapon], "traits": traits}).play(f"{DEFENDS} 9")
    assert duel.defenses() == offer(8, second)


@pytest.mark.parametrize(("other", "second"), [("Dagger", 8), ("Sword (thrust)", 5)])
def test_parries_are_counted_for_each_weapon(other, second):
    duel = Duel(orc={"attacks": [SWORD, SWORD | {"name": other, "parry": "8"}]})
    assert duel.play(f"{DEFENDS} 9").defenses() == offer(8, second)


def test_an_unbalanced_weapon_cannot_parry_from_its_attack_to_its_owners_next_turn():
    duel = Duel(orc={"attacks": [SWORD | {"parry": "9U"}]})
    assert duel.defenses() == offer(8, 9)
    assert duel.play("/next; /a ann; /next").defenses() == offer(8)
    assert duel.play(ROUND).defenses() == offer(8, 9)


@pytest.mark.parametrize(
    ("weapon", "attack", "words", "target"),
    [
        (SWORD, "axe", "dodge retreat", 11),
        (SWORD, "axe", "parry retreat", 10),
        (SWORD, "axe", "block retreat", 8),
        (SWORD, "axe", "retreat", 11),
        (RAPIER, "axe", "parry retreat", 12),
        # Only Judo and Karate escape the −3 for bare hands against a swung weapon.
        *(
            (SWORD | {"name": "Punch", "skill_name": skill}, "axe", "parry retreat", target)
            for skill, target in {"Boxing": 9, "Judo": 12, "Karate": 12, "Brawling": 7}.items()
        ),
        (SWORD, "rifle @2", "drop", 11),
    ],
)
def test_giving_ground(weapon, attack, words, target):
    duel = Duel(orc={"attacks": [weapon], "block": 7})
    duel.defenses(attack)
    assert duel.play(f"/roll orc defense {target} {words}").dice() == []
    assert len(duel.play(f"/undo; /roll orc defense {target + 1} {words}").dice()) == 1
    assert duel["Orc"]["posture"] == ("prone" if words == "drop" else "standing")


@pytest.mark.parametrize(
    ("before", "attack", "words", "cause"),
    [
        *(
            (f"/set orc {state}", "axe", "retreat", "cannot retreat")
            for state in ("stunned", "sitting", "kneeling")
        ),
        ("/a ann move by orc", "axe", "retreat", "cannot retreat"),
        ("/a ann move by orc", "axe", "parry", "cannot parry"),
        ("", "axe", "drop", "no drop"),
        ("", "bow @2", "retreat", "no retreat"),
        ("", "bow @2", "block drop", "cannot block"),
        ("", "rifle @2", "block", "cannot block"),
        ("", "axe", "dodge parry", "Choose one"),
    ],
)
def test_refusals(before, attack, words, cause):
    duel = Duel(orc=GUARD | {"attacks": [SWORD]}).play(before)
    duel.defenses(attack)
    duel.refuses(f"/roll orc defense 10 {words}", cause)


def test_a_retreat_is_no_help_against_another_attacker():
    duel = Duel().add("Bob", attacks=[AXE | {"skill": 12}]).play(f"{DEFENDS} 10 retreat")
    assert duel.play("/a orc by bob; /roll bob attack 10").target("Orc", "defense") == 8
    duel.refuses("/roll orc defense 10 retreat", "another attacker")


@pytest.mark.parametrize(("dodge", "left"), [(9, offer(9, 9, 9)), (8, offer(8, 5, 9))])
def test_a_tie_goes_to_dodge_and_then_to_parry(dodge, left):
    duel = Duel(orc={"dodge": dodge, "parry": 9, "block": 9})
    assert duel.play(f"{DEFENDS} 9").defenses() == left


def test_the_choices_are_those_of_the_moment_of_answering():
    duel = Duel(orc=GUARD)
    duel.defenses()
    duel.defenses()
    assert duel.play("/roll orc defense 11").rolls("Orc")[0]["choices"] == offer(9, 10)
    assert (duel.play("/set orc unconscious").owed("Orc"), duel.dice()) == ([], ["2d+1"])


@pytest.mark.parametrize(
    ("answer", "left"),
    [("9", 5), ("8", 4), ("7", 3), ("5", 1), ("4", 0), ("7 block", 4), ("4 block", 4), ("skip", 5)],
)
def test_a_defense_against_five_hits(answer, left):
    duel = Duel({"name": "Darts", "damage": "1d imp", "range": "9", "rof": "5"}, orc={"block": 7})
    duel.play(f"/a orc @2 x5; /roll ann attack 7; /roll orc defense {answer}")
    assert duel.owed("Ann") == ["damage"] * left


@pytest.mark.parametrize(
    ("answer", "ann", "orc"),
    [
        ("4", ["critical"], []),
        ("5", [], []),
        ("4 -9", ["critical"], []),
        ("17 parry", ["damage"], ["critical"]),
        ("16 parry", ["damage"], []),
        ("17 dodge", ["damage"], []),
    ],
)
def test_criticals_on_a_defense(answer, ann, orc):
    duel = Duel(orc={"attacks": [SWORD]}).play(f"{DEFENDS} {answer}")
    assert (duel.owed("Ann"), duel.owed("Orc")) == (ann, orc)


def test_a_fumbled_parry_befalls_the_weapon_that_parried():
    duel = Duel(orc={"attacks": [SWORD | {"name": "Dagger", "parry": "7"}, SWORD]})
    assert duel.play(f"{DEFENDS} 18; /roll orc critical 10").defenses() == offer(8)
    assert [one["state"] for one in duel["Orc"]["attacks"]] == ["ready", "dropped"]
    assert duel.play("/ready dagger by orc")["Orc"]["parry"] == 7
