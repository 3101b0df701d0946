"""Version 2 kept traits in many fields, and knew fewer of them."""

import json

from support import trait_labels

from tracker.storage import encounter_file

BODY = {"name": "Lump", "locations": [{"id": "torso", "name": "Torso", "role": "torso"}]}
OLD = {
    "name": "Golem",
    "body": BODY,
    "traits": ["fit", "unliving", "weapon_master"],
    "switchable": ["damage_reduction", "unliving"],
    "forms_off": ["damage_reduction"],
    "toughness": 1,
    "hard_to_kill": 2,
    "hard_to_subdue": 3,
    "damage_reduction": 4,
    "damage_reduction_types": ["cr", "pi+"],
    "regeneration": "very_fast",
    "regeneration_barred": ["cor"],
    "vulnerabilities": [{"source": "fire or silver", "multiplier": 3}],
    "other_traits": [
        "Immunity to Metabolic Hazards",
        "Resistant (Disease, +8 to all HT rolls to resist)",
        "Reminder: Weapon Master (Bow) (One weapon)",
        "Reminder: Unkillable",
    ],
    "skills": [{"name": "First Aid", "level": 12}, {"name": "Bow", "level": 14}],
}


def test_every_trait_of_a_sheet_and_of_a_roll_comes_along():
    terms = [{"source": "ht", "amount": 10}, {"source": "fit", "amount": 1}]
    roll = {"id": "r", "combatant": "a", "cause": "x", "check": {"kind": "death", "terms": terms}}
    golem = {"id": "a", "name": "Golem", "sheet": OLD | {"as_read": OLD}}
    document = {"format": "gurps-combat-tracker encounter", "version": 2}
    document |= {"state": {"combatants": [golem], "rolls": [roll]}, "checkpoint": {}}
    state = encounter_file.decode(json.dumps(document).encode()).state
    sheet = state.combatants[0].sheet
    assert trait_labels(sheet) == [
        "Unliving",
        "Fit",
        "Weapon Master (Bow)",
        "Toughness 1",
        "Hard to Kill 2",
        "Hard to Subdue 3",
        "Damage Reduction 4 (cr, pi+)",
        "Regeneration (very fast, not of cor)",
        "Vulnerable to fire or silver × 3",
        "Immunity to Metabolic Hazards",
        "Resistant to Disease (+8)",
    ]
    assert [one.types for one in sheet.traits[-3:]] == [{"burn"}, {"tox"}, set()]
    assert (sheet.forms, sheet.has("damage_reduction")) == (["unliving", "damage_reduction"], False)
    assert sheet.other_traits == ("Reminder: Unkillable",)
    assert [one.attribute for one in sheet.skills] == ["iq", "dx"]
    assert sheet.as_read == sheet.but(as_read=None)
    fit = state.rolls[0].terms[1]
    assert (fit.source, fit.amount, fit.detail) == ("trait", 1, "Fit")
