import pytest
from sheets import GCA, gcs, place, trait, written
from support import trait_ids

from tracker.importers.merge import merged
from tracker.importers.reading import read_file


@pytest.fixture
def read(tmp_path):
    def read(document):
        entries, findings = read_file(written(tmp_path, document))
        return entries[0].creature, " | ".join(f"{kind}: {text}" for kind, text in findings)

    return read


@pytest.mark.parametrize(
    ("row", "traits"),
    [
        (trait("Machine"), {"machine"}),
        ({"name": "Meta-Trait: Machine", "children": [trait("Fit")]}, {"machine", "fit"}),
        ({"name": "Machine", "children": [], "disabled": True}, set()),
        ({"name": "Ground Vehicle", "children": []}, {"vehicle"}),
        (trait("Machine Telepathy"), set()),
        (trait("Vehicle (Motorcycle)"), set()),
    ],
)
def test_meta_traits(read, row, traits):
    sheet, said = read(gcs(traits=[row]))
    assert (trait_ids(sheet), "read: Machine" in said) == (traits, "machine" in traits)


@pytest.mark.parametrize(
    ("row", "forms"),
    [
        (trait("Injury Tolerance", "Diffuse", "Switchable"), ["diffuse"]),
        (trait("Injury Reduction", "Switchable", levels=2), ["damage_reduction"]),
        (trait("Injury Tolerance", "Diffuse", {"name": "Switchable", "disabled": True}), []),
        (trait("Invisibility", "Switchable"), []),
    ],
)
def test_switchable_is_for_its_own_tolerance(read, row, forms):
    sheet, said = read(gcs(traits=[row, trait("No Eyes")]))
    assert (sheet.forms, "is Switchable" in said) == (forms, bool(forms))


@pytest.mark.parametrize(
    ("limit", "notes", "barred", "is_reminded"),
    [
        ({"name": "Bane", "notes": "Acid, Fire"}, "", {"burn", "cor"}, False),
        ({"name": "Bane", "notes": "Fire or silver"}, "", {"burn"}, True),
        ({"name": "Bane", "notes": "Silver"}, "", set(), True),
        ({"name": "Bane", "notes": "Fire", "disabled": True}, "", set(), False),
        (None, "Not against crushing damage", {"cr"}, False),
        (None, "Only in fire", set(), True),
        (None, "Not in great heat", set(), True),
    ],
)
def test_barred_regeneration(read, limit, notes, barred, is_reminded):
    row = trait("Regeneration", "Fast", *([limit] if limit else []), notes=notes)
    sheet, said = read(gcs(traits=[row]))
    assert (sheet.traits[-1].types, bool(sheet.other_traits)) == (barred, is_reminded)
    assert ("does not heal" in said) == bool(barred)


def test_what_is_held_back_is_not_taken_for_a_typed_trait(read):
    sheet, _ = read(gcs(traits=[trait("Regeneration", "Fast", notes="Fatigue only")]))
    assert (sheet.traits, sheet.other_traits) == ((), ("Reminder: Regeneration (Fast)",))


@pytest.mark.parametrize(
    ("name", "parts", "figure", "is_vehicle"),
    [
        ("Rover", ["Hull"], "vehicle", True),
        ("Rover", ["Body", "Wheel", "Turret"], "vehicle", True),
        ("Starship", ["Body"], "spaceship", True),
        ("Robot", ["Body", "Wheel"], "blob", False),
        ("Tank", ["Skull", "Torso"], "serpent", False),
    ],
)
def test_vehicle_body_plans(read, name, parts, figure, is_vehicle):
    sheet, said = read(gcs(body={"name": name, "locations": [place(p, p) for p in parts]}))
    assert (sheet.body.figure, sheet.body.is_vehicle) == (figure, is_vehicle)
    assert ("is a vehicle" in said) == is_vehicle


def test_character_assistant_has_them_all(read):
    modified = "<trait><name>{}</name><nameext>{}</nameext><modifiers><modifier>{}</modifier>"
    modified += "</modifiers></trait>"
    rows = modified.format("Injury Tolerance", "No Eyes", "<name>Switchable</name>")
    rows += modified.format("Regeneration", "Fast", "<name>Bane</name><nameext>Acid</nameext>")
    rows += "</advantages><templates><trait><name>Machine</name></trait></templates>"
    sheet, _ = read(GCA.replace("</advantages>", rows).replace("Skull</loc", "Hull</loc"))
    assert (sheet.forms, sheet.traits[-1].types) == (["no_eyes"], {"cor"})
    assert ("machine" in trait_ids(sheet), sheet.body.is_vehicle) == (True, True)


def test_a_form_that_a_newer_file_cannot_switch_is_not_left_off(read):
    old, _ = read(gcs(traits=[trait("Diffuse", "Switchable")]))
    newer, _ = read(gcs(traits=[trait("Diffuse")]))
    off = old.but(forms_off=["diffuse"])
    assert (merged(off, old).forms_off, merged(off, newer).forms_off) == ({"diffuse"}, set())
