"""A sheet's traits in words."""

import re

from tracker.model.sheet import Sheet
from tracker.model.trait_words import pieces_of
from tracker.model.traits import TRAITS, Trait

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
    lines = []
    for trait in filter(sheet.has, TRAITS):
        if not (reminder := TRAITS[trait].reminder):
            lines += [one.label for one in sheet.owned(trait)]
        elif not (trait is Trait.MACHINE and sheet.has(Trait.VEHICLE)):
            lines.append(f"{trait.label}: {reminder}")
    others = (one for one in sheet.other_traits if not _IN_THE_FIGURES.fullmatch(one))
    return [*lines, *(f"{one} (not applied)" if _looks_applied(one) else one for one in others)]


def _looks_applied(reminder: str) -> bool:
    return any(piece.owned or piece.fault for piece in pieces_of(reminder))
