import pytest


@pytest.fixture
def fight(gm):
    attacks = '[{"name": "Laser", "damage": "5d burn", "gun": true}, '
    attacks += '{"name": "Rapier thrust", "damage": "1d+1 imp"}]'
    gm.hit(f'/add {{"name": "Hero", "side": "party", "speed": 9, "attacks": {attacks}}}')
    gm.add("Rat")
    gm.add("Troll", dr=7)
    gm.press("Space")
    gm.pick("Hero")
    return gm


@pytest.mark.parametrize("line", ["ra 9c", "troll 2 9c", "troll laser 9"])
def test_enter_lands_nothing_until_the_gm_has_chosen(fight, line):
    before = fight.fight
    fight.type(f"{line}\n")
    assert (fight.fight, fight.line.text) == (before, line)
    assert fight.line.preview.startswith("Which one?")
    fight.press("Down", "Tab", "Return")
    assert (len(fight.fight.done), fight["Hero"].wounds) == (len(before.done) + 1, {})


def test_a_hit_on_three_picked_rows(fight):
    fight.press("Shift+Down", "Shift+Down")
    fight.type("9b\n")
    assert not any(fight[name].wounds for name in fight.names)
    fight.press("Tab")
    assert all(name in fight.line.preview for name in fight.names)
    fight.press("Return")
    assert all(fight[name].wounds for name in fight.names)


def test_a_weapons_thrust_and_a_question_mark(fight):
    fight.hit("rat? thrust")
    hit = fight.fight.strikes()[-1].blows[0].hit
    assert (str(hit.damage), hit.location is None) == ("1d+1 imp", False)
