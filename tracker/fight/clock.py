"""What the passing of time does to one combatant."""

from tracker.fight.draft import Draft
from tracker.fight.events import Happened, Happening
from tracker.model.combatant import Combatant
from tracker.model.roll import AnyCheck
from tracker.model.switches import Switches
from tracker.model.wound import Crippling
from tracker.rules.bleeding import bleeding_checks
from tracker.rules.injury import injury_system
from tracker.rules.regeneration import regeneration_rate
from tracker.text import DAY, MINUTE

_SECONDS_PER_FP = 10 * MINUTE


def seconds_to_next_roll(who: Combatant, rules: Switches, resting: bool) -> int | None:
    if who.is_dead:
        return None
    waits = [seconds for _, seconds in bleeding_checks(who, rules)]
    if who.dying:
        waits.append(who.dying.seconds)
    if resting and injury_system(rules).rest_check(who):
        waits.append(DAY - who.seconds_rested % DAY)
    return max(1, min(waits)) if waits else None


def elapse(draft: Draft, combatant_id: str, seconds: int, resting: bool, cause: str) -> None:
    """Let time pass, no further than the combatant's next roll, which is then owed."""
    who = before = draft.get(combatant_id)
    if who.is_dead:
        return
    who = _count_down(draft, _regenerate(who, seconds, draft.rules), seconds)
    due: list[AnyCheck] = []
    if resting:
        who = _rest(who, seconds, draft.rules, due)
    who = _bleed(who, seconds, draft.rules, due)
    who = _weaken(who, seconds, draft.rules, due)
    if who is not before:
        draft.put(who)
        draft.owe(who.id, due, cause)


def _regenerate(who: Combatant, seconds: int, rules: Switches) -> Combatant:
    if not who.sheet.regeneration or not (who.wounds or who.hp_drained):
        return who
    span, hp = regeneration_rate(who.sheet)
    spans, left = divmod(who.seconds_regenerating + seconds, span)
    who = who.but(seconds_regenerating=left)
    return injury_system(rules).heal(who, spans * hp, None) if spans else who


def _count_down(draft: Draft, who: Combatant, seconds: int) -> Combatant:
    if who.seconds_to_reform:
        who = who.but(seconds_to_reform=max(0, who.seconds_to_reform - seconds))
        if not who.seconds_to_reform:
            draft.tell(Happened(Happening.REFORMS, who))
    notes = []
    for note in who.timed_notes:
        if note.seconds is None:
            notes.append(note)
        elif note.seconds > seconds:
            notes.append(note.but(seconds=note.seconds - seconds))
        else:
            draft.tell(Happened(Happening.NOTE_ENDS, who, note.text))
    for location, wound in list(who.wounded()):
        if wound.crippling is Crippling.LASTING:
            left = max(0, wound.lasting_seconds - seconds)
            crippling = wound.crippling if left else None
            who = who.change_wound(location.id, lasting_seconds=left, crippling=crippling)
    return who.but(timed_notes=notes) if who.timed_notes else who


def _rest(who: Combatant, seconds: int, rules: Switches, due: list[AnyCheck]) -> Combatant:
    system, start, end = injury_system(rules), who.seconds_rested, who.seconds_rested + seconds
    days = end // DAY - start // DAY
    blood_loss = max(0, who.blood_loss - days)
    regained = end // _SECONDS_PER_FP - start // _SECONDS_PER_FP
    who = system.rest(who, seconds).but(
        seconds_rested=end % DAY,
        blood_loss=blood_loss,
        fp_lost=max(blood_loss, who.fp_lost - regained),
    )
    if days and (check := system.rest_check(who)):
        due.append(check)
    return who


def _bleed(who: Combatant, seconds: int, rules: Switches, due: list[AnyCheck]) -> Combatant:
    for check, wait in bleeding_checks(who, rules):
        if wait <= seconds:
            due.append(check)
        for place, wound in who.wounds.items():
            if wound.bleeding and check.location in (None, place):
                left = wait - seconds if wait > seconds else MINUTE
                who = who.change_wound(place, bleeding=wound.bleeding.but(seconds=left))
    return who


def _weaken(who: Combatant, seconds: int, rules: Switches, due: list[AnyCheck]) -> Combatant:
    if not who.dying:
        return who
    if who.dying.seconds > seconds:
        return who.but(dying=who.dying.but(seconds=who.dying.seconds - seconds))
    system, made = injury_system(rules), who.dying.streak + 1
    due.append(system.dying_check(who))
    return who.but(
        dying=who.dying.but(seconds=system.seconds_between_death_rolls(made), streak=made)
    )
