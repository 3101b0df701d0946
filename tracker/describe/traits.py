"""A sheet's traits in words."""

import re

from tracker.model.sheet import Sheet
from tracker.model.traits import Tolerance, Trait
from tracker.model.typed_traits import recognize
from tracker.text import listed

_REMINDERS = {
    Trait.DIFFUSE: "Diffuse: most foes cannot slam or grapple it",
    Trait.NO_BLOOD: "No Blood: immune to blood-borne toxins",
    Trait.NO_NECK: "No Neck: cannot be choked",
    Trait.NO_EYES: "No Eyes: cannot be blinded",
    Trait.MISTY: "Misty: cannot attack or speak, and only area attacks hurt it",
    Trait.MACHINE: "Machine: no pain, shock or FP",
    Trait.VEHICLE: "Vehicle: no pain, shock, FP or posture",
    Trait.INFILTRATION: "Infiltration: flows through the smallest gaps",
    Trait.HUMANOID_FORM: "Humanoid Form: can take a roughly human shape",
}
_SCORE = (
    r"(?:st|dx|iq|ht|hp|fp|sm|strength|dexterity|intelligence|health|will|per(?:ception)?"
    r"|(?:hit|fatigue) points|(?:basic |ground )?(?:speed|move)|size modifier)"
)
# These change only its cost. With any other limit, the score may not always apply.
_OF_ITS_COST = r"(?:size|no fine manipulators|affects displayed [\w ]+ score)"
# Traits that say no more than the sheet's scores and attacks do.
_IN_THE_FIGURES = re.compile(
    rf"(?:(?:increased|decreased|extra|fewer|reduced) {_SCORE}(?: [-+]?[\d.]+)?"
    rf"|{_SCORE} ?[-+][\d.]+|natural attacks?)(?: \({_OF_ITS_COST}(?:, {_OF_ITS_COST})*\))?"
    r"|(?:racial )?attribute modifiers\b.*",
    re.IGNORECASE,
)


def reminders(sheet: Sheet) -> list[str]:
    """The sheet's traits, with the immunities that no number carries."""
    shown = [trait for trait in Trait if trait in sheet.traits or trait in _REMINDERS]
    if sheet.has(Trait.VEHICLE):
        shown.remove(Trait.MACHINE)
    lines = [_REMINDERS.get(trait, trait.label) for trait in shown if sheet.has(trait)]
    levels = {
        "Toughness": sheet.toughness,
        "Hard to Kill": sheet.hard_to_kill,
        "Hard to Subdue": sheet.hard_to_subdue,
    }
    lines += [f"{name} {level}" for name, level in levels.items() if level]
    if sheet.damage_reduction > 1 and Tolerance.DAMAGE_REDUCTION not in sheet.forms_off:
        types = ", ".join(sorted(sheet.damage_reduction_types))
        limit = f" ({types})" if types else ""
        lines.append(f"Damage Reduction {sheet.damage_reduction}{limit}")
    if sheet.regeneration:
        barred = (
            f", not of {listed(sorted(sheet.regeneration_barred), 'or')}"
            if sheet.regeneration_barred
            else ""
        )
        lines.append(f"Regeneration ({sheet.regeneration.replace('_', ' ')}{barred})")
    lines += [f"Vulnerable to {one.source} × {one.multiplier}" for one in sheet.vulnerabilities]
    refused = recognize(sheet.other_traits, dict(sheet)).refused if sheet.other_traits else {}
    others = (one for one in sheet.other_traits if not _IN_THE_FIGURES.fullmatch(one))
    return [*lines, *(f"{one} (not applied)" if one in refused else one for one in others)]
