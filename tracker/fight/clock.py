"""What the passing of time does to one combatant."""

from tracker.fight.draft import Draft
from tracker.model.combatant import Combatant
from tracker.model.roll import Check
from tracker.model.switches import Switches
from tracker.model.wound import Crippling
from tracker.rules.recovery import REGENERATION, bleeding_checks, recovery
from tracker.text import DAY, MINUTE

_SECONDS_PER_FP = 10 * MINUTE


def seconds_to_next_roll(who: Combatant, rules: Switches, resting: bool) -> int | None:
    if who.is_dead:
        return None
    waits = [seconds for _, seconds in bleeding_checks(who, rules)]
    if who.dying:
        waits.append(who.dying.seconds)
    if resting and recovery(rules).rest_check(who):
        waits.append(DAY - who.seconds_rested % DAY)
    return max(1, min(waits)) if waits else None


def elapse(draft: Draft, combatant_id: str, seconds: int, resting: bool, cause: str) -> None:
    """Let time pass, no further than the combatant's next roll, which is then owed."""
    who = before = draft.get(combatant_id)
    if who.is_dead:
        return
    who = _count_down(draft, _regenerate(who, seconds, draft.rules), seconds)
    due: list[Check] = []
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
    span, hp = REGENERATION[who.sheet.regeneration]
    spans, left = divmod(who.seconds_regenerating + seconds, span)
    who = who.but(seconds_regenerating=left)
    return recovery(rules).heal(who, spans * hp, None) if spans else who


def _count_down(draft: Draft, who: Combatant, seconds: int) -> Combatant:
    if who.seconds_to_reform:
        who = who.but(seconds_to_reform=max(0, who.seconds_to_reform - seconds))
        if not who.seconds_to_reform:
            draft.say(f"{who.name} has reformed.")
    notes = []
    for note in who.timed_notes:
        if note.seconds is None:
            notes.append(note)
        elif note.seconds > seconds:
            notes.append(note.but(seconds=note.seconds - seconds))
        else:
            draft.say(f"{who.name}: “{note.text}” ends.")
    for location, wound in list(who.wounded()):
        if wound.crippling is Crippling.LASTING:
            left = max(0, wound.lasting_seconds - seconds)
            crippling = wound.crippling if left else None
            who = who.change_wound(location.id, lasting_seconds=left, crippling=crippling)
    return who.but(timed_notes=notes) if who.timed_notes else who


def _rest(who: Combatant, seconds: int, rules: Switches, due: list[Check]) -> Combatant:
    care, start, end = recovery(rules), who.seconds_rested, who.seconds_rested + seconds
    days = end // DAY - start // DAY
    blood_loss = max(0, who.blood_loss - days)
    regained = end // _SECONDS_PER_FP - start // _SECONDS_PER_FP
    who = care.rest(who, seconds).but(
        seconds_rested=end % DAY,
        blood_loss=blood_loss,
        fp_lost=max(blood_loss, who.fp_lost - regained),
    )
    if days and (check := care.rest_check(who)):
        due.append(check)
    return who


def _bleed(who: Combatant, seconds: int, rules: Switches, due: list[Check]) -> Combatant:
    for check, wait in bleeding_checks(who, rules):
        if wait <= seconds:
            due.append(check)
        for place, wound in who.wounds.items():
            if wound.bleeding and check.location in (None, place):
                left = wait - seconds if wait > seconds else MINUTE
                who = who.change_wound(place, bleeding=wound.bleeding.but(seconds=left))
    return who


def _weaken(who: Combatant, seconds: int, rules: Switches, due: list[Check]) -> Combatant:
    if not who.dying:
        return who
    if who.dying.seconds > seconds:
        return who.but(dying=who.dying.but(seconds=who.dying.seconds - seconds))
    care, made = recovery(rules), who.dying.streak + 1
    due.append(care.dying_check(who))
    return who.but(dying=who.dying.but(seconds=care.seconds_between_death_rolls(made), streak=made))
