"""Feints, rolls that the GM calls for, and Quick Contests."""

import pytest
from duel import BOW, ROUND, SWORD, Duel

FEINT = "/feint orc axe; /roll ann feint 10; /roll orc feint 11"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("ann", "orc", "penalty"),
    [(15, 18, 0), (14, 11, 0), (13, 11, 1), (10, 16, 4), (10, 9, 3), (10, 6, 0), (10, 5, 0)],
)
def test_a_feint_of_14_against_10(ann, orc, penalty, order):
    answers = [f"/roll ann feint {ann}", f"/roll orc feint {orc}"][::order]
    duel = Duel().play("/feint orc axe").play(";".join(answers)).play(ROUND)
    assert duel.defenses() == {"dodge": 8 - penalty}


@pytest.mark.parametrize(("dx", "best"), [(11, 12), (13, 13)])
def test_a_feint_is_resisted_by_the_best_of_melee_skills_and_dx(dx, best):
    duel = Duel(orc={"dx": dx, "attacks": [BOW | {"skill": 18}, SWORD]})
    assert duel.play("/feint orc").target("Orc", "feint") == best


def test_evaluate_and_shock_reach_a_feint():
    duel = Duel(orc={"hp": 10}).play(f"/evaluate orc; {ROUND}; ann 3 tox; orc 2 tox; /feint")
    assert (duel.target("Ann", "feint"), duel.target("Orc", "feint")) == (14 + 1 - 3, 10 - 2)


def test_a_feint_helps_only_the_feinter_and_ends_with_the_next_turn():
    duel = Duel().add("Bob", speed=1, attacks=[SWORD]).play(f"{FEINT}; {ROUND}")
    assert duel.play("/a orc; /roll bob attack 10").target("Orc", "defense") == 8
    assert duel.play("/next").defenses() == {"dodge": 4}
    assert duel.play("/next").defenses("axe by ann") == {"dodge": 8}


def test_a_feint_needs_a_melee_skill():
    Duel().refuses("/feint orc bow", "only for melee attacks")
    Duel(SWORD | {"skill": None}).refuses("/feint orc sword", "needs a skill")


@pytest.mark.parametrize("line", ["/roll ann feint skip", "/set ann dead", "/end"])
def test_half_a_feint_is_not_left_owed(line):
    assert Duel().play(f"/feint orc; {line}").owed("Orc") == []


@pytest.mark.parametrize(
    ("score", "target"),
    (
        {"st": 11, "ht": 14, "will": 15, "dx": 10, "iq": 11, "per": 14, "dx-3": 7, "dx + 2": 12}
        | {"stealth": 15, "light": 16, "axe": 12, "9": 7, "9+1": 8}
    ).items(),
)
def test_a_check_under_2_of_shock(score, target):
    ann = {"st": 11, "dx": 12, "iq": 13, "ht": 14, "will": 15, "per": 16}
    ann |= {
        "skills": [{"name": "Stealth", "level": 17}],
        "spells": [{"name": "Light", "level": 18}],
    }
    assert Duel(ann=ann).play(f"ann 2 tox; /check ann {score}").target("Ann", "check") == target


@pytest.mark.parametrize(
    ("ann", "orc", "said"),
    [(8, 9, "Ann wins"), (9, 8, "Orc wins"), (12, 14, "Ann wins"), (9, 9, "tie")],
)
def test_the_greater_margin_wins_a_quick_contest(ann, orc, said):
    duel = Duel().play(f"/check ann dx vs orc iq; /roll orc contest {orc}; /roll ann contest {ann}")
    assert said in duel.log


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ann", "Give an attribute"),
        ("ann juggling", "no attribute or skill “juggling”"),
        ("ann dx vs ann st", "two combatants"),
        ("ann dx vs orc st vs ann iq", "two sides"),
    ],
)
def test_refusals(line, cause):
    Duel().refuses(f"/check {line}", cause)
