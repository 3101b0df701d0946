"""What the GM has changed of a combatant's state, for the log."""

from collections.abc import Iterator

from tracker.describe.effects import effect_label
from tracker.describe.overview import summary
from tracker.describe.terms import condition_name
from tracker.model.combatant import Combatant, Condition
from tracker.model.switches import Switches
from tracker.text import capital, number


def state_change(before: Combatant, after: Combatant, rules: Switches) -> str:
    begun, ended = ", ".join(_begun(before, after)), ", ".join(_ended(before, after))
    if (after.is_dead and not before.is_dead) or not (begun or ended):
        return f"{after.name} is now: {summary(after, rules)}."
    if not begun:
        return f"{after.name} is no longer: {ended}."
    return f"{after.name} is now: {begun}." + (f" No longer: {ended}." if ended else "")


def _begun(before: Combatant, after: Combatant) -> Iterator[str]:
    yield from _only_in(after, before)
    if after.posture is not before.posture:
        yield capital(after.posture)
    if after.maneuver and after.maneuver is not before.maneuver:
        yield after.maneuver.label
    for form in after.sheet.forms:
        if (is_off := form in after.sheet.forms_off) != (form in before.sheet.forms_off):
            yield f"{form.label} {'off' if is_off else 'on'}"
    if after.fp_lost != before.fp_lost:
        yield f"FP {number(after.fp)}/{after.sheet.full_fp}"
    for one in after.effects:
        if one.but(shown=not one.shown) in before.effects:
            yield f"{effect_label(one)}, {'shown to' if one.shown else 'hidden from'} the players"
        elif one not in before.effects:
            yield effect_label(one)
    if after.cover and after.cover != before.cover:
        yield f"Behind cover of DR {after.cover.dr}"


def _ended(before: Combatant, after: Combatant) -> Iterator[str]:
    """Without what something else has taken the place of."""
    yield from _only_in(before, after)
    if before.maneuver and not after.maneuver:
        yield before.maneuver.label
    kept = {one.name.casefold() for one in after.effects}
    yield from (one.name for one in before.effects if one.name.casefold() not in kept)
    if before.cover and not after.cover:
        yield "Behind cover"
    if before.shocks and not after.shocks:
        yield "In shock"


def _only_in(who: Combatant, other: Combatant) -> Iterator[str]:
    if who.dying and not other.dying:
        yield "Dying"
    for one in Condition:
        if one in who.conditions - other.conditions:
            yield condition_name(one, who.sheet)
