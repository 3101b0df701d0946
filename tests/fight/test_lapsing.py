"""Rolls and their causes, where no typed line reaches."""

import pytest
from support import HP, Game, fighter

from tracker.fight.roster import BringIn


def kinds(hero):
    return [kind for kind, _ in hero.owed]


def test_a_wound_set_to_a_scratch_owes_nothing():
    assert fighter().suffer(2).set_wound(-6).owed == []


@pytest.mark.parametrize("place", ["torso", "left_arm"])
def test_an_overruled_wound_keeps_its_rolls_even_past_a_limbs_cap(place):
    hero = fighter().suffer(2, place).set(fp_change=-1)
    assert kinds(hero) == ["death", "consciousness", "knockdown", "pain"]


@pytest.mark.parametrize("rules", [{}, HP])
def test_a_critical_hits_knockdown_lasts_as_long_as_its_wound(rules):
    hero = fighter(rules).hit("2 tox", stuns_as_major=True).heal(1)
    assert "knockdown" in kinds(hero)
    assert hero.heal(9).owed == []


@pytest.mark.parametrize("rules", [{}, HP])
def test_healing_an_independent_part_leaves_the_owners_rolls(rules):
    hero = fighter(rules, traits=["independent_body_parts"]).hit("20 tox")
    hero.hit("2 tox", "left_arm").heal(2, "left_arm")
    assert "death" in kinds(hero)


@pytest.mark.parametrize(("rules", "is_owed"), [({}, True), (HP, False)])
def test_a_death_roll_is_brought_in_only_under_the_same_system(rules, is_owed):
    old, new = fighter().suffer(3).game.state, Game(**rules)
    new.do(BringIn(combatants=old.combatants, rolls=old.rolls, rules=old.rules))
    assert (("death", 9) in new.owed("Hero")) == is_owed
