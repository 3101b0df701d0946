import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import sheet

from tracker.entry.adding import _from_json
from tracker.model.traits import Trait
from tracker.model.typed_traits import recognize

HPT = {"traits": ["high_pain_threshold"]}
FIRE = {"vulnerabilities": [{"source": "Fire", "multiplier": 2}]}


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("High Pain Threshold", HPT),
        ("  high  PAIN-threshold [10].", HPT),
        ("• HighPainThreshold (10 points)", HPT),
        ("Advantages: Fit, Very [15]; left handed", {"traits": ["very_fit", "left_handed"]}),
        ("Fit [5] Combat Reflexes [15]", {"traits": ["fit", "combat_reflexes"]}),
        ("Fit, Machine, and Unkillable 2", {"traits": ["fit", "machine", "unkillable"]}),
        ("Fragile (Unnatural) [−50]", {"traits": ["fragile_unnatural"]}),
        ("Injury Tolerance (No Blood; Unliving)", {"traits": ["no_blood", "unliving"]}),
        ("Injury Tolerance: Homogeneous, No Eyes", {"traits": ["homogenous", "no_eyes"]}),
        (
            "Detachable Head, Independent Body Parts",
            {"traits": ["detachable_head", "independent_body_parts"]},
        ),
        (
            "Injury Tolerance (Diffuse; Swarm, +80%; Switchable, +10%) [190]",
            {"traits": ["diffuse", "swarm"], "switchable": ["diffuse"]},
        ),
        ("Hard to Kill 2 [4], hard to subdue", {"hard_to_kill": 2, "hard_to_subdue": 1}),
        ("Toughness (3)", {"toughness": 3}),
        ("Injury Tolerance (Damage Reduction, /3)", {"damage_reduction": 3}),
        (
            "Injury Reduction 2 (Limited, Crushing)",
            {"damage_reduction": 2, "damage_reduction_types": ["cr"]},
        ),
        ("Regeneration (Fast) [50]", {"regeneration": "fast"}),
        ("very fast regeneration", {"regeneration": "very_fast"}),
        (
            "Regeneration (Slow; not vs. fire or acid)",
            {"regeneration": "slow", "regeneration_barred": ["burn", "cor"]},
        ),
        ("Vulnerability (Fire x2) [-30]", FIRE),
        ("Vulnerable to Fire × 2", FIRE),
        ("Vulnerability (Fire; Wounding x2), Vulnerability (fire 2x)", FIRE),
        (
            "Night Vision 5, High Pain Threshold; Vow (Fit, or die)",
            HPT | {"other_traits": ["Night Vision 5; Vow (Fit, or die)"]},
        ),
    ],
)
def test_a_known_trait_counts_however_it_is_written(line, fields):
    assert sheet(other_traits=[line]) == sheet(**fields)


@pytest.mark.parametrize("trait", Trait)
def test_every_trait_is_known_by_its_label(trait):
    found = recognize((trait.label,), dict(sheet()))
    assert [*found.applied, *found.refused] == [trait.label]


@pytest.mark.parametrize(
    "line",
    ["Fits of rage", "Machine Telepathy", "Fragile (Brittle)", "Reminder: Fit, Unkillable"],
)
def test_another_trait_is_left_alone(line):
    assert recognize((line,), dict(sheet())) == ({}, [], {})


@pytest.mark.parametrize(
    ("line", "fields", "why"),
    [
        ("Combat Reflexes (only in water)", {}, "“only in water”"),
        ("Fit, only by day", {}, "“only by day”"),
        ("Unkillable when fed", {}, "“when fed”"),
        ("Damage Reduction 2 (cold)", {}, "“cold”"),
        ("Damage Reduction 1", {}, "2 or more"),
        ("Hard to Kill -2", {}, "“-2”"),
        ("Regeneration (Fast, Fatigue Only)", {}, "“Fatigue Only”"),
        ("Regeneration: Not very fast; Fit", {}, "needs its rate"),
        ("Vulnerability (Fire x5)", {}, "× 2, 3 or 4"),
        ("Injury Tolerance", {}, "needs a form"),
        ("Infiltration", {"traits": ["diffuse"]}, "Diffuse (Infiltration)"),
        ("Detachable Head", {}, "needs Independent Body Parts"),
        ("Low Pain Threshold", HPT, "exclude each other"),
        ("Hard to Kill 2", {"hard_to_kill": 1}, "has Hard to Kill 1 already"),
        ("Damage Reduction 2 (cut)", {"damage_reduction": 2}, "other types"),
        ("Vulnerability (fire x3)", FIRE, "× 2 already"),
    ],
)
def test_a_known_trait_that_cannot_apply_stays_with_the_reason(line, fields, why):
    typed = sheet(other_traits=[line], **fields)
    assert (typed.other_traits, typed.but(other_traits=())) == ((line,), sheet(**fields))
    (reason,) = recognize((line,), dict(typed)).refused.values()
    assert why in reason


def test_a_sheet_added_as_json_gets_its_typed_traits():
    assert _from_json({"other_traits": ["Hard to Kill 2"]}, "a").sheet.hard_to_kill == 2


WORDS = ["Fit", "Unliving", "Diffuse", "Toughness", "Regeneration", "Fast", "Vulnerability", "x2"]
WORDS += ["Damage Reduction", "only", "2", "9999999", "İ", " and ", *"()[],;:.- "]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join).filter(str.strip))
def test_any_line_is_accepted_and_a_copy_is_the_same_sheet(line):
    typed = sheet(other_traits=[line])
    assert typed.but() == typed
