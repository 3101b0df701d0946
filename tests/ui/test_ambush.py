"""A poisoned ambush with a wizard, played through the window.

The program's 3d are 10 and its damage dice 5. With 100 HP, such injuries cause no shock.
"""

from table_play import effect_named, injury, load_the_dice, owed, player_rolls, seat

FANGS = {
    "name": "Fangs",
    "damage": "1d imp + 1d tox resist HT-2 3 cycles every 2 s",
    "skill": 14,
    "reach": "C",
}
WIZARD = {
    "name": "Mira",
    "side": "party",
    "iq": 14,
    "attacks": [{"name": "Fireball", "damage": "1d burn/point", "skill": 14, "range": "25/50"}],
    "spells": [{"name": "Shield", "level": 15, "cost": "2", "duration": "1 min"}],
}
KNIGHT = {"name": "Ann", "side": "party", "ht": 12, "iq": 9, "armor": [{"dr": 4}]}


def next_turn(gm):
    gm.card.pause()
    gm.line.focus()
    gm.press("Space")
    return gm.card.actor


def effects(gm, name):
    gm.roster.click(name)
    return gm.wounds.effects


def test_a_poisoned_ambush_with_a_wizard(gm, monkeypatch):
    load_the_dice(monkeypatch)
    gm.do("gm_rolls")
    seat(gm, {"name": "Spider", "attacks": [FANGS]}, {"name": "Lurker"}, WIZARD, KNIGHT)
    gm.hit("/set lurker in reserve")
    gm.hit("/set party surprised")
    # The surprised defend as the stunned do.
    assert [gm.row(name)["Dodge"] for name in ("Spider", "Mira", "Ann")] == ["8", "4", "4"]

    # Round 1. The fangs get 1 point past DR 4, so the venom is in: HT 12 − 2 to resist.
    gm.roster.click("Ann")
    gm.press("Ctrl+Return")
    assert owed(gm) == [("Ann", "defense")]
    player_rolls(gm, 9)
    assert (injury(gm, "Ann"), owed(gm)) == (2, [("Ann", "resist")])
    assert gm.owed[0].endswith("vs 10")
    gm.answer(11)
    assert injury(gm, "Ann") == 2 + 5

    # The reserve takes no turn, and surprise is shaken off with IQ.
    assert next_turn(gm) == "Mira"
    assert next_turn(gm) == "Ann"
    assert (owed(gm), gm.owed[0][-5:]) == ([("Mira", "stun_recovery")], "vs 14")
    gm.answer(14)
    assert next_turn(gm) == "Spider"
    assert (owed(gm), gm.owed[0][-4:]) == ([("Ann", "stun_recovery")], "vs 9")
    gm.answer(10)
    assert [bool(effect_named(gm[name], "Surprised")) for name in ("Mira", "Ann")] == [False, True]
    # One who recovers still defends at −4 until their next turn.
    assert gm.row("Mira")["Dodge"] == "4"

    # Round 2. The Lurker comes in, and Mira shields Ann for 2 FP.
    gm.hit("/reinforce")
    assert [next_turn(gm), next_turn(gm)] == ["Lurker", "Mira"]
    assert gm.row("Mira")["Dodge"] == "8"
    gm.hit("/cast shield 2 on ann defenses+2 60s")
    assert (owed(gm), gm.owed[0][-5:]) == ([("Mira", "spell")], "vs 15")
    gm.answer(12)
    assert (gm["Mira"].fp, gm.row("Ann")["Dodge"]) == (8, "6")
    assert "Shield" in effects(gm, "Ann")

    # Ann's second try is at +1, and two of her turns bring the venom's second cycle.
    assert [next_turn(gm), next_turn(gm)] == ["Ann", "Spider"]
    assert sorted(owed(gm)) == [("Ann", "resist"), ("Ann", "stun_recovery")]
    assert [line[-5:] for line in gm.owed] == ["vs 10", "vs 10"]
    gm.answer(*({"resist": 11, "stun_recovery": 10}[kind] for _, kind in owed(gm)))
    assert (injury(gm, "Ann"), gm.row("Ann")["Dodge"]) == (2 + 5 + 5, "6")
    assert "Surprised" not in effects(gm, "Ann")

    # Round 3. Three points of fireball are three dice, for 3 FP.
    assert [next_turn(gm), next_turn(gm)] == ["Lurker", "Mira"]
    gm.hit("/a spider fireball 3 @2")
    assert (owed(gm), gm.owed[0][-5:]) == ([("Mira", "attack")], "vs 14")
    player_rolls(gm, 10)
    assert "3d" in gm.owed[0]
    player_rolls(gm, 12)
    gm.press("Escape")
    assert (injury(gm, "Spider"), gm["Mira"].fp, owed(gm)) == (12, 5, [])

    # The last cycle comes at the end of round 4, and a success ends the venom unhurt.
    assert [next_turn(gm) for _ in range(5)] == ["Ann", "Spider", "Lurker", "Mira", "Ann"]
    assert owed(gm) == []
    assert (next_turn(gm), owed(gm)) == ("Spider", [("Ann", "resist")])
    gm.answer(10)
    assert (injury(gm, "Ann"), effects(gm, "Ann")) == (12, ["Shield"])
    assert gm.row("Ann")["Dodge"] == "10"
