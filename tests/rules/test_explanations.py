"""Where the roster's figures and the targets of rolls are said to come from."""

import pytest
from support import HP, fighter

from tracker.text import DAY


def test_the_rolls_of_a_mortal_blow():
    fields = {"hard_to_kill": 2, "hard_to_subdue": 1, "traits": ["fit", "high_pain_threshold"]}
    hero = fighter(**fields).set_wound(3, "face").hit("25 cr", "face")
    assert hero.explained_rolls() == [
        ("accumulation", "HT 10, severity +3 gives −3, Fit +1"),
        ("stay alive", "HT 10, severity +3 gives −1, Fit +1, Hard to Kill +2"),
        ("stay conscious", "HT 10, Fit +1, Hard to Subdue +1"),
        ("knockdown", "HT 10, face −5, High Pain Threshold +3, Fit +1"),
        ("resist Agony", "HT 10, High Pain Threshold +3, Fit +1"),
        ("keep balance", "DX 10, 3 yards −2"),
    ]


def test_the_rolls_of_a_shove():
    hero = fighter(st=4, balance_skill=14, traits=["very_fit", "low_pain_threshold"]).hit("2 cr")
    assert hero.explained_rolls() == [
        ("resist moderate pain", "HT 10, Low Pain Threshold −4, Very Fit +2"),
        ("keep balance", "Acrobatics or Judo 14"),
    ]


def test_the_rolls_of_a_turn():
    hero = fighter(HP).hit("20 tox").pass_all().set(fp_change=-10).turns()
    assert hero.explained_rolls() == [
        ("stay conscious", "HT 10, HP −10 −1"),
        ("act while exhausted", "Will 10"),
    ]


def test_the_rolls_of_care_under_conditional_injury():
    hero = fighter().hit("3 pi").suffer(2, "neck").pass_all().wait(60)
    assert hero.aid("bandage").aid("treat").aid("stabilize").explained_rolls() == [
        ("bleeding, torso", "HT 10, bleeding −2, severity −3 gives +3"),
        ("stay alive", "HT 10"),
        ("bandage, torso", "First Aid 12, severity −3 gives +3"),
        ("treatment, torso", "First Aid 12, severity −3 gives +3"),
        ("surgery", "Surgery 12, severity +2 gives −2"),
    ]


def test_the_rolls_of_care_under_hit_points():
    hero = fighter(HP, traits=["rapid_healing"]).hit("20 pi").answer("death", 11).pass_all()
    assert hero.wait(60).aid("bandage").aid("stabilize").explained_rolls() == [
        ("bleeding", "HT 10, 20 HP lost −4"),
        ("bandage", "First Aid 12"),
        ("surgery", "Surgery 12"),
    ]
    assert hero.pass_all().set(gain=["under_care"]).rest(DAY).explained_rolls() == [
        ("recover HP", "HT 10, a physician +1, Rapid Healing +5")
    ]


def test_dodge_and_move():
    hero = fighter(dodge=9, move=9, traits=["combat_reflexes"]).suffer(-1).set(fp_change=-7)
    hero.set(posture="crawling", gain=["retreating"]).all_out("dodge")
    assert hero.reasons("dodge") == [
        "Dodge 9",
        "Combat Reflexes +1",
        "Reeling: halved to 5",
        "Below a third of FP: halved to 3",
        "Crawling −3",
        "Retreat +3",
        "All-Out Dodge +2",
    ]
    assert hero.reasons("move") == [
        "Move 9",
        "Reeling: halved to 5",
        "Below a third of FP: halved to 3",
        "Crawling −2",
    ]


def test_what_takes_a_figure_away():
    assert fighter().reasons("parry") == ["Not on the sheet"]
    assert fighter().all_out("attack").reasons("dodge") == ["All-Out Attack: no defenses"]
    running = fighter(parry=9).set(gain=["move_and_attack"])
    assert running.reasons("parry") == ["Move and Attack: no Parry"]
    stunned = fighter().set(gain=["stunned"])
    assert stunned.reasons("dodge") == ["Dodge 8", "Stunned −4"]
    assert stunned.reasons("move") == ["Move 5", "Stunned −5"]


def test_the_move_of_other_forms():
    bats = fighter(speed=5.75, traits=["diffuse", "body_of_swarm", "flying_swarm"])
    assert (bats["move"], bats.reasons("move")) == (11, ["Flying Swarm: twice Basic Speed, 11"])
    mist = fighter(traits=["diffuse", "misty"])
    assert (mist["move"], mist.reasons("move")) == (3, ["Move 5", "Misty: halved to 3"])


def test_the_penalty():
    hero = fighter().suffer(-3)
    assert hero.reasons("penalty") == ["Shock −3"]
    hero.answer("pain", 11)
    assert hero.reasons("penalty") == ["Shock −3", "Moderate pain −2", "The worse applies"]


@pytest.mark.parametrize("figure", ["dodge", "move", "penalty"])
def test_a_figure_is_marked_only_when_it_is_below_its_usual(figure):
    hero = fighter(traits=["combat_reflexes"])
    assert not hero.is_lowered(figure)
    assert hero.suffer(-1).is_lowered(figure)
    assert hero.set(gain=["stunned"]).is_lowered(figure)


def test_rt_and_hp():
    assert fighter(hp=13).sturdiness() == ("5", "Robustness Threshold, from HP 13")
    assert fighter(rt=-1).sturdiness() == ("−1", "Robustness Threshold, set on the sheet")
    hero = fighter(HP).hit("10 tox")
    assert hero.sturdiness() == ("0/10", "HP 10\nTorso −10")
    hero.set(fp_change=-12)
    assert hero.sturdiness() == ("−2/10", "HP 10\nTorso −10\nBleeding and exhaustion −2")


def test_a_severity_of_0_adds_no_term():
    hero = fighter().hit("9 pi").pass_all().aid("bandage")
    assert (hero.owed, hero.explained_rolls()) == (
        [("bandage", 12)],
        [("bandage, torso", "First Aid 12")],
    )
