"""What a GM's own notes leave unlabelled, or put where a book would not."""

import pytest

from tracker.errors import InputError
from tracker.importers.reading import read_file
from tracker.importers.stat_blocks.blocks import read_stat_blocks

# Speed 6 explains Dodge 9, with nothing to spare for a shield.
HEAD = "Brute\nST 12; DX 12; IQ 9; HT 12; HP 13; Dodge 9; Block 10.\n"
# With this before it, no line of a block looks as if it had been wrapped.
LONG_LINE = f"It is a brute{', and a big one' * 9}.\n\n"


def sheet(words):
    return read_stat_blocks(HEAD + words)[0].sheet


def flags(words):
    (block,) = read_stat_blocks(HEAD + words)
    return " ".join(one.text for one in block.findings if one.kind != "read")


@pytest.mark.parametrize(
    ("words", "db", "dodge"),
    [
        ("Notes: Carries a medium shield (DB 2, not included above) and a horn.", 2, 11),
        ("Notes: Large shield (DB 3, included).", 3, 9),
        ("Notes: Slow to anger. She fights with an axe and a small shield.", 1, 10),
        ("Notes: Has a buckler, DB 1.", 1, 10),
        ("Axe 12, 2d cut\nMedium wooden shield", 2, 11),
    ],
)
def test_its_shield_counts_wherever_it_is_mentioned(words, db, dodge):
    assert (sheet(words).db, sheet(words).dodge, sheet(words).block) == (db, dodge, dodge + 1)
    assert "is taken for its shield" in flags(words)


@pytest.mark.parametrize(
    "words",
    [
        "Notes: The leader has a large shield.",
        "Notes: Has no medium shield.",
        "Notes: Its scales make a fine large shield.",
    ],
)
def test_any_other_shield_is_only_flagged(words):
    assert (sheet(words).db, sheet(words).dodge) == (0, 9)
    assert "is not taken for its shield" in flags(words)


@pytest.mark.parametrize(
    ("words", "reach"),
    [
        ("1d cut, C.", "C"),
        ("1d cut C", "C"),
        ("1d cut; 1*.", "1*"),
        ("1d cut, C, 1. Parry 9.", "C,1"),
        ("1d cut, 1-2, Parry 9.", "1-2"),
        ("1d imp + 2d tox follow-up (HT-3), reach 2", "2"),
        ("1d cut, 2 attacks.", ""),
        ("1d cut, 10.", ""),
        ("1d cut, 1.5 lbs.", ""),
        ("1d cut, Costs 1 FP.", ""),
        ("1d imp, 2, Range 10/15.", ""),
    ],
)
def test_a_reach_needs_no_label_right_after_the_damage(words, reach):
    assert sheet(f"Blow (12): {words}").attacks[0].reach == reach


def test_a_range_and_shots_without_their_labels():
    (gun,) = sheet(".45 Auto (12): 2d pi+; 175/1,700; RoF 3; 7 shots").attacks
    assert (gun.gun, gun.range, gun.rof, gun.shots) == (True, "175/1700", "3", 7)


@pytest.mark.parametrize(
    "words",
    [
        "Grenade (11): 4d [2d] cr ex.",
        "Skills: Throwing-11. Equipment: Knife; 2 Frag Grenades (4d [2d] cr ex).",
        "Skills: Throwing-11.\nNotes: Carries two frag grenades (4d [2d] cr ex) and a map.",
    ],
)
def test_a_grenade_is_thrown(words):
    (grenade,) = sheet(words).attacks
    assert (grenade.damage, grenade.skill, grenade.thrown) == ("4d cr ex [2d]", 11, True)


@pytest.mark.parametrize("name", ["Grenade Launcher", "40mm Grenade", "Flamethrower"])
def test_what_is_fired_is_not_thrown(name):
    assert not sheet(f"{name} (12): 4d burn. Range 30/400.").attacks[0].thrown


@pytest.mark.parametrize("before", ["", LONG_LINE])
@pytest.mark.parametrize("armor", ["DR 2 (torso)", "Leather jacket (DR 2, torso)"])
def test_armor_on_the_line_after_an_attack(before, armor):
    attack = "Machete 13, 1d+3 cut, reach 1, parry 9, a notched and rusty old thing"
    brute = read_stat_blocks(f"{before}{HEAD}{attack}\n{armor}")[0].sheet
    assert [(one.dr, one.locations) for one in brute.armor] == [(2, ("torso", "vitals"))]


@pytest.mark.parametrize(
    "second",
    [
        "9mm pistol 11 (2d+2 pi, Acc 2)",
        "old pistol 11, 2d+2 pi, Acc 2",
        "Pistol (worn): skill 11, damage 2d+2 pi, Acc 2",
        "Pistol, skill 11, 2d+2 pi, Acc 2",
    ],
)
def test_an_attack_lends_no_figures_to_the_one_before(second):
    attacks = sheet(f"Bat 12 (1d+3 cr)\n{second}").attacks
    assert [(one.skill, one.damage, one.accuracy) for one in attacks] == [
        (12, "1d+3 cr", None),
        (11, "2d+2 pi", 2),
    ]


def test_a_jotting_with_dashes_and_a_piece_of_armor_on_each_line():
    brute = sheet("Axe - 14 - 2d cut - 1\nSeax - 12 - 1d imp - C\nCuirass DR 5\nHelmet DR 4")
    attacks = [(one.name, one.skill, one.reach) for one in brute.attacks]
    assert attacks == [("Axe", 14, "1"), ("Seax", 12, "C")]
    assert [(one.name, one.dr) for one in brute.armor] == [("Cuirass", 5), ("Helmet", 4)]


def test_a_list_with_no_full_stop_ends_where_an_attack_begins():
    (gun,) = sheet("Gear: rope; a map\nSMG (Guns-14): 3d-1 pi, RoF 13, 30+1(3), Rcl 2").attacks
    assert (gun.name, gun.skill, gun.shots, gun.reload_seconds) == ("SMG", 14, 31, 3)


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("Whoever touches it takes 1d burn.", "“1d burn” is not taken for an attack"),
        ("Night Vision 5, High Pain Threshold", "“High Pain Threshold” is not taken for a trait"),
        ("Armor: Vest 18/7* torso.", "“Vest 18/7* torso” does not say DR"),
    ],
)
def test_what_looks_as_if_it_counts_and_is_not_read_is_flagged(words, flag):
    assert flag in flags(words)


@pytest.mark.parametrize(
    ("words", "layers"),
    [
        ("DR 15 (front), 8 (elsewhere).", {(15, "front"), (8, "back")}),
        ("DR 6 front, 3 rear.", {(6, "front"), (3, "back")}),
        ("DR: Front 6, Back 3.", {(6, "front"), (3, "back")}),
        ("DR 3 (5 on back).", {(3, "front"), (5, "back")}),
        ("DR 4 (front only).", {(4, "front")}),
        ("DR 4 (shell), 2 (elsewhere).", {(4, "all")}),
    ],
)
def test_figures_for_different_sides_never_add_up(words, layers):
    assert {(one.dr, one.facing) for one in sheet(words).armor} == layers


def test_a_row_of_a_spreadsheet_keeps_its_weapon():
    text = "Name\tST\tDX\tHT\tWeapon\tSkill\tDamage\nBandit\t11\t11\t11\tShortsword\t12\t1d+1 cut\n"
    (sword,) = read_stat_blocks(text)[0].sheet.attacks
    assert (sword.name, sword.skill, sword.damage) == ("Shortsword", 12, "1d+1 cut")


def test_the_stop_after_mk_does_not_end_a_name():
    assert read_stat_blocks("Drone Mk. II\nST 8; DX 12; HT 12.")[0].sheet.name == "Drone Mk. II"


@pytest.mark.parametrize(
    "text",
    [
        "Name\tST\tDX\tHT\tHP\nBandit\t11\t11\t11\t12\n\nChief\t13\t12\t12\t15\n",
        "Name\tST\tDX\tHT\tHP\nBandit\t11\t11\t11\t12\n  \nChief\t13\t12\t12\t15\n",
        "Foes\t\t\t\t\nName\tST\tDX\tHT\tHP\nBandit\t11\t11\t11\t12\nChief\t13\t12\t12\t15\n",
        "ST\tDX\tName\tHT\tHP\n11\t11\tBandit\t11\t12\n13\t12\tChief\t12\t15\n",
    ],
)
def test_a_spreadsheet_with_a_gap_a_title_or_its_names_in_the_middle(text):
    found = [(one.sheet.name, one.sheet.st, one.sheet.hp) for one in read_stat_blocks(text)]
    assert found == [("Bandit", 11, 12), ("Chief", 13, 15)]


def test_an_accent_that_is_a_character_of_its_own():
    assert read_stat_blocks("Zoe\u0308\nST 8; DX 12; HT 12.")[0].sheet.name == "Zoë"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(HEAD.encode("utf-16"), "^It is not UTF-8"), (b"Buy milk", "^It holds no stat block[^U]*$")],
)
def test_the_encoding_is_blamed_only_where_it_is_at_fault(tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_file(tmp_path / "a.txt")
