from support import sheet

from tracker.fight.roster import Add

RIFLE = {"name": "Rifle", "damage": "5d pi", "skill": 13, "skill_name": "Guns", "gun": True}
RIFLE |= {"accuracy": 0, "range": "500/3000", "rof": "3", "shots": 30, "reload_seconds": 3}
RIFLE |= {"recoil": 2, "bulk": -4}


def test_the_folds_show_the_whole_creature(gm):
    scout = sheet(
        per=13,
        sm=1,
        db=2,
        block=9,
        traits=["combat_reflexes"],
        attacks=[RIFLE, {"name": "Foil", "damage": "1d imp", "reach": "1", "parry": "10F"}],
        skills=[{"name": "Stealth", "level": 14}],
        spells=[{"name": "Glow", "level": 12, "cost": "1", "duration": "1 min"}],
        notes="Limps.\nHates elves.",
    )
    gm.program.controller.submit(Add(sheet=scout))
    text = gm.wounds.abilities
    for expected in (
        "Per 13",
        "SM +1",
        "Dodge 9 · Parry 11 · Block 10 · Move 5 · Shield DB 2",
        "Guns 13 · 5d pi · gun · Acc 0 · Range 500/3000 · RoF 3 · Shots 30 · Reload 3 s",
        "Rcl 2 · Bulk −4",
        "1d imp · Reach 1 · Parry 10F",
        "Combat Reflexes",
        "Stealth 14",
        "Glow 12 (cost 1, 1 min)",
    ):
        assert expected in text
    assert ("Skull", "2 / 0") in gm.wounds.armor
    assert gm.wounds.notes == "Limps.\nHates elves."


def test_a_fold_is_filled_only_while_open_and_follows_the_picked_row(example):
    assert example.window.page.wounds.abilities.text() == ""
    example.pick("Hobgoblin")
    assert "Long knife" not in example.wounds.abilities
    example.pick("Wren")
    assert "Long knife" in example.wounds.abilities
    example.type("hob")
    assert example.line.text == "hob"


def test_users_text_stays_text(gm):
    odd = "<b>x</b> &amp; <img src=y>"
    attacks, skills = [{"name": odd, "damage": odd}], [{"name": odd, "level": 9}]
    gm.program.controller.submit(Add(sheet=sheet(attacks=attacks, skills=skills, notes=odd)))
    assert (gm.wounds.abilities.count(odd), gm.wounds.notes) == (3, odd)
