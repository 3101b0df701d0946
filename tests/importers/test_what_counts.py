"""What counts on a sheet, what is listed as left out, and what is refused."""

import pytest
from sheets import GCA, dr, gcs, item, place, trait
from support import sheet as plain_sheet

from tracker.errors import InputError
from tracker.importers.batch import items_in
from tracker.importers.party import is_same_character
from tracker.model.body import assembled
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.wound import Wound
from tracker.rules.anatomy import cannot_stand
from tracker.storage import library
from tracker.storage.library import Library
from tracker.storage.library_entries import Entry

CUT = {"id": "w", "calc": {"level": 12, "damage": "1d cut", "parry": "9"}}
SHOT = {"id": "W", "calc": {"level": 12, "damage": "1d imp"}}
SWORD, BOW = item("Sword", weapons=[CUT]), item("Bow", weapons=[SHOT])


def test_a_sheets_own_move_and_dodge(read):
    document = gcs(traits=[trait("Combat Reflexes")], calc={"dodge_bonus": 1})
    document["attributes"] += [
        {"attr_id": "move", "calc": {"value": 8}},
        {"attr_id": "dodge", "calc": {"value": 11}},
    ]
    sheet = read(document)
    assert (sheet.move, sheet.dodge) == (8, 10)


@pytest.mark.parametrize(
    ("lift", "weight", "dodge"),
    [
        ("10 kg", "20 lb", 8),
        ("10 kg", "21 lb", 7),
        ("20 lb", "11 kg", 7),
        ("20 lb", "320 oz", 8),
        ("20 lb", "10,500 g", 7),
        ("1 tn", "2,000 lb", 8),
    ],
)
def test_weights_have_units(read, lift, weight, dodge):
    pack = item("Pack", calc={"extended_weight": weight})
    assert read(gcs(equipment=[pack], calc={"basic_lift": lift})).dodge == dodge


def test_an_items_modifier_goes_by_the_items_level(read):
    fortify = {"name": "Fortify", "features": [dr(1, "torso", per_level=True)]}
    coat = item("Coat", dr(2, "torso"), level=3, modifiers=[fortify])
    assert read(gcs(equipment=[coat])).armor[0].dr == 5


@pytest.mark.parametrize(
    ("carried", "names"),
    [
        ([], ["Axe", "Sling"]),
        ([item("Round Shield", weapons=[CUT])], ["Round Shield", "Axe", "Sling"]),
        ([SWORD | {"quantity": 0}], ["Axe", "Sling"]),
        ([BOW], ["Bow", "Axe"]),
        ([SWORD], ["Sword"]),
    ],
)
def test_other_equipment_arms_only_the_unarmed(read, carried, names):
    stored = [item("Axe", weapons=[CUT]), item("Sling", weapons=[SHOT])]
    sheet = read(gcs(equipment=carried, other_equipment=stored))
    assert [one.name for one in sheet.attacks] == names
    assert not any(one.parry for one in sheet.attacks if one.name == "Axe")
    assert ("skipped: Sling: it is not carried" in read.said) == ("Sling" not in names)


def test_what_is_left_out_is_listed(read):
    def when(situation):
        return [{"type": "conditional_modifier", "situation": situation, "amount": 2}]

    traits = [
        trait("Altered Time Rate", levels=1),
        trait("Slippery", features=when("to Dodge in water")),
        trait("High Pain Threshold", features=when("against knockdown")),
        trait("Charming", features=when("to haggle")),
    ]
    equipment = [item("Helm", dr(4, "skull"), equipped=False), SWORD | {"quantity": 0}]
    read(gcs(traits=traits, equipment=equipment))
    assert [one for one in read.said.split(" | ") if one.startswith("skipped")] == [
        "skipped: Altered Time Rate 1 is only a reminder",
        "skipped: Sword: its quantity is 0, so it gives no attack",
        "skipped: Helm: it is not worn, so its DR is left out",
        "skipped: Slippery: +2 to dodge in water",
    ]


def limb(name, slots, *parts):
    return place("leg", name, slots, sub_table={"locations": [place("leg", one) for one in parts]})


@pytest.mark.parametrize(
    ("legs", "falls"),
    [
        ([limb("Legs", 6, "Left Leg", "Right Leg")], True),
        ([limb(f"{side} Leg", 3, "Thigh", "Knee") for side in ("Left", "Right")], True),
        ([limb(pair, 3, "Left Leg", "Right Leg") for pair in ("Forelegs", "Hind Legs")], False),
    ],
)
def test_the_rows_of_a_sub_table_are_no_further_legs(read, legs, falls):
    sheet = read(gcs(body={"roll": "3d", "locations": [place("torso", "Torso", 10), *legs]}))
    wounds = {sheet.body.locations[-1].id: Wound(crippling="permanent")}
    assert cannot_stand(Combatant(id="a", name="A", sheet=sheet, wounds=wounds)) == falls
    # The body editor assembles a plan again.
    assert assembled(sheet.body.locations) == list(sheet.body.locations)


def test_a_left_and_a_right_leg_share_the_rolls_of_their_table(read):
    sheet = read(gcs(body={"roll": "3d", "locations": [limb("Legs", 2, "Left", "Right")]}))
    assert [one.rolls for one in sheet.body.locations] == [(), (3, 4), (3, 4)]


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Zed 🧙\u200d♀️", "Zed 🧙\u200d♀️"), ("\u200d", "sheet"), ("3 Eyes", "3 Eyes")],
)
def test_a_name_keeps_its_joiners_and_numbers(read, name, kept):
    assert read(gcs(name)).name == kept


@pytest.mark.parametrize(
    ("file", "name"),
    [("012 Orc", "Orc"), ("7_Orc 2", "Orc 2"), ("03 - Orc", "Orc"), ("03-Orc", "Orc")]
    + [(one, one) for one in ("1984", "3-Eyed Orc", "2nd Orc")],
)
def test_a_files_number_is_no_part_of_the_name(read, file, name):
    sheet = read(gcs(""), name=f"{file}.gcs")
    assert sheet.name == name
    assert is_same_character(sheet.but(as_read=sheet.as_read.but(name=file)), sheet)


@pytest.mark.parametrize(
    ("document", "what"),
    [
        ({"version": 5, "traits": []}, "a GCS template"),
        ({"version": 5, "rows": [{"name": "Luck"}]}, "list of traits"),
        ({"name": "Bo", "system": {}, "items": []}, "from Foundry"),
        ("<character><strength>9</strength></character>", "such as Roll20"),
        ("<root><character/></root>", "Fantasy Grounds"),
        ("<character><profile/></character>", "GCS 4.19"),
    ],
)
def test_a_refusal_names_what_the_file_is(read, document, what):
    with pytest.raises(InputError, match=what):
        read(document)


def test_a_gca_gun_at_default_is_a_gun(read):
    at_default = '"ST:DX"-4</charskillused><skillused>SK:Guns (Rifle), ST:DX-4</skillused>'
    (gun,) = read(GCA.replace('"SK:Guns (Rifle)"</charskillused>', at_default)).attacks
    assert (gun.gun, gun.skill_name) == (True, "DX")


@pytest.mark.parametrize(
    ("key", "takes_unassigned", "parry"), [(9, 0, "10"), (2, 0, None), (2, -1, "10")]
)
def test_gcas_parry_needs_the_weapon_in_the_loadout(read, key, takes_unassigned, parry):
    mode = "<attackmode><chardamage>1d</chardamage><charparryscore>10</charparryscore></attackmode>"
    club = f'<trait idkey="9"><name>Club</name><attackmodes>{mode}</attackmodes></trait>'
    tag = "includeunassigneditemsincurrentloadout"
    sheet = read(
        GCA.replace("</equipment>", f"{club}</equipment>")
        .replace("</loadout>", f'<items><item idkey="{key}"/></items></loadout>')
        .replace("<body>", f"<settings><{tag}>{takes_unassigned}</{tag}></settings><body>")
    )
    assert sheet.attacks[-1].parry == parry
    assert "skipped: Spare helmet: it is not in the current loadout" in read.said


def test_gcas_lost_hp(read):
    used = "<attackmodes><attackmode><uses_used>4</uses_used></attackmode></attackmodes>"
    read(GCA.replace("Hit Points</name>", f"Hit Points</name>{used}"))
    assert (read.entries[0].hp_lost, read.entries[0].fp_lost) == (4, 0)


def test_importing_an_exported_library_adds_only_what_is_new(read, home, tmp_path):
    shelf, path = Library(home), tmp_path / "mine.library"
    imported, vest = read(gcs()), shelf.entries("armor")[0].armor.but(name="My vest")
    creatures = [plain_sheet(), imported, imported.but(name="Brenna's twin", hp=20)]
    shelf.put([*(Entry(creature=one) for one in creatures), Entry(armor=vest)])
    before, stranger = shelf.own, Entry(creature=plain_sheet().but(hp=33))
    library.export(path, [*before, library.bundled_entries()[0], stranger])
    items = items_in(path, before, Encounter())
    shelf.put(one.entry for one in items if not one.left_out)
    assert shelf.own[:-1] == before
    assert (shelf.own[-1].creature, shelf.deleted()) == (stranger.creature, [])
