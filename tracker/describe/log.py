"""The log: what an action did, in words."""

from collections.abc import Sequence

from tracker.describe import hit_report
from tracker.describe.action_names import action_name, correction_name
from tracker.describe.exchange import (
    Told,
    attacked,
    carried,
    landed_without_damage,
    prepared,
    roll_called,
)
from tracker.describe.overview import summary
from tracker.describe.players_log import players_lines
from tracker.describe.rolls import kind_name, roll_line
from tracker.describe.state_change import state_change
from tracker.describe.terms import condition_name
from tracker.describe.verdict import verdict_on
from tracker.fight.actions import Applied
from tracker.fight.events import (
    Attacked,
    BroughtIn,
    Corrected,
    Event,
    FightBegan,
    FightEnded,
    Happened,
    Happening,
    Joined,
    KeptOut,
    LandedWithoutDamage,
    Poisoned,
    Prepared,
    Reattached,
    Remarked,
    Removed,
    RollCalled,
    RollLapsed,
    RollSettled,
    RulesChanged,
    StateSet,
    Struck,
    TimePassed,
    TimePassedFor,
    WoundSet,
)
from tracker.fight.explosions import explosion_in
from tracker.fight.history import Narration
from tracker.model.conditions import Condition
from tracker.model.encounter import Landed, LogEntry
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.vocabulary import RollKind
from tracker.rules.anatomy import part_name
from tracker.text import count, duration, few_names, listed

_SENTENCES = {
    Happening.WAITS: "{name} waits.",
    Happening.EFFECT_ENDS: "{name}: “{detail}” ends.",
    Happening.FAINTS_FROM_EXHAUSTION: "{name} is spent, and falls unconscious.",
    Happening.LOSES_HP_FOR_FP: "{name} loses {detail} HP for FP lost below 0.",
    Happening.DIES: "{name} is {dead}.",
    Happening.DIES_OF_BEING_FRAGILE: "{name} is Fragile, and dies.",
    Happening.PART_JOINS: "{name} joins the fight.",
    Happening.SHEET_CHANGED: "{name}’s sheet is changed.",
    Happening.HEALED: "{name} is healed by {detail} HP: {state}.",
    Happening.REPAIRED: "{name} is repaired: {state}.",
    Happening.WOUND_HEALS: "{name}’s wound to the {detail} has healed.",
    Happening.PAIN_ENDS: "{name}’s pain has worn off.",
    Happening.LOSES_FP_TO_AGONY: "{name} loses {detail} FP to Agony.",
    Happening.WAKES: "{name} wakes.",
    Happening.YIELDS: "{name} yields, and leaves the turn order.",
    Happening.DIES_WITH_ITS_HEAD: "{name}’s head is destroyed, and the body dies with it.",
    Happening.RELOADS: "{name} begins to reload {detail}.",
    Happening.RELOADED: "{name} has reloaded {detail}.",
    Happening.READIES: "{name} readies {detail}.",
    Happening.DROPS: "{name} drops {detail}.",
    Happening.SPENDS_FP: "{name} spends {detail} FP.",
    Happening.SPENDS_SHOTS: "{name}’s shots go down by {detail}.",
    Happening.IS_UNDER: "{name} is under “{detail}”.",
    Happening.ARMOR_REPAIRED: "{name}’s armor is repaired.",
    Happening.CYCLES_LEFT_OUT: "{name} is still under “{detail}”, whose damage was not rolled.",
}
# What stays in sight when a span of time is told in one line.
_NEWS = (Happening.WOUND_HEALS, Happening.WAKES, Happening.EFFECT_ENDS, Happening.CYCLES_LEFT_OUT)
_LAPSED_IN_THE_LINE = 5


def narrate(applied: Applied) -> Narration:
    lines, lapsed = [], []
    for round_number, event in applied.events:
        if isinstance(event, RollLapsed):
            who = applied.before.get(event.combatant)
            lapsed.append(f"{f'{who.name}’s' if who else 'a'} roll ({kind_name(event.kind)})")
            continue
        told = _told(event, applied.after.rules)
        if told.text:
            lines.append((round_number, event, told))
    for_players = players_lines(applied, [event for _, event, _ in lines])
    entries = [
        LogEntry(
            action=applied.action.id,
            round=round_number,
            text=told.text,
            steps=tuple(told.steps),
            exchange=told.exchange,
            brief=told.brief,
            offer=told.offer,
            explosion=told.explosion,
            landed=told.landed,
            roll=event.roll.id if isinstance(event, RollSettled) else None,
            for_players=theirs,
        )
        for (round_number, event, told), theirs in zip(lines, for_players, strict=True)
    ]
    return Narration(action_name(applied), tuple(entries), tuple(lapsed))


def _told(event: Event, rules: Switches) -> Told:
    """Its text is empty where there is nothing to say."""
    match event:
        case KeptOut() | Poisoned():
            return carried(event)
        case Struck():
            return _struck(event)
        case RollSettled():
            return roll_line(event, rules)
        case Attacked():
            return attacked(event)
        case LandedWithoutDamage():
            return landed_without_damage(event)
        case Prepared():
            return prepared(event)
        case RollCalled():
            return roll_called(event)
        case StateSet(before, after):
            return Told(state_change(before, after, rules))
    return Told(*_line(event, rules))


def _struck(event: Struck) -> Told:
    attacker, result, exchange, source = event
    told = Told(hit_report.sentence(attacker, result, source), hit_report.step_lines(result))
    if not exchange:
        return told
    is_carried = result.prepared.hit.carrier is not None
    verdict, level = verdict_on(result)
    return told._replace(
        exchange=exchange.id,
        brief=hit_report.brief(result),
        explosion=None if is_carried else explosion_in(exchange, result),
        landed=Landed(
            verdict=verdict, level=level, injury=result.harm.injury, is_carried=is_carried
        ),
    )


def _line(event: Event, rules: Switches) -> tuple[str, Sequence[str]]:
    match event:
        case TimePassedFor():
            return _time_for_one(event, rules)
        case Corrected(step, removed, lapsed):
            text = f"The GM's {correction_name(step, removed)}."
            if lapsed:
                text += f" No longer applies: {listed(lapsed[:_LAPSED_IN_THE_LINE])}."
            return text, lapsed
        case Happened(Happening.AID_BEGINS, who, str(aid)):
            return f"{who.name} is given aid: {kind_name(RollKind(aid))}.", ()
        case Happened(what, who, detail):
            dead = condition_name(Condition.DEAD, who.sheet).lower()
            words = {"name": who.name, "detail": detail, "state": summary(who, rules), "dead": dead}
            return _SENTENCES[what].format(**words), ()
        case Joined() | BroughtIn() | Removed() | Reattached():
            return _about_the_roster(event), ()
    return _about_the_fight(event, rules), ()


def _about_the_roster(event: Joined | BroughtIn | Removed | Reattached) -> str:
    match event:
        case Joined((only,)):
            return f"{only.name} joins."
        case Joined(newcomers):
            joiner = "and" if len(newcomers) == 2 else "to"
            return f"{newcomers[0].name} {joiner} {newcomers[-1].name} join."
        case BroughtIn(newcomers):
            return f"Brought in, with their wounds: {few_names([who.name for who in newcomers])}."
        case Removed(leavers):
            return f"Removed: {few_names([who.name for who in leavers])}."
    held = "a second" if event.owner.sheet.has(Trait.INSTANT_REATTACHMENT) else "a minute"
    part = f"{event.owner.name}’s {part_name(event.location)}"
    return f"{part} is held in place for {held}, and reattaches."


def _about_the_fight(event: Event, rules: Switches) -> str:
    match event:
        case FightBegan():
            return "The fight begins."
        case FightEnded():
            return "The fight ends."
        case TimePassed(seconds, resting, left):
            text = f"Time passes: {duration(seconds)}{' of rest' if resting else ''}."
            if left:
                text += f" It stops for the players' rolls, with {duration(left)} to go."
            return text
        case WoundSet(who, location):
            return f"{who.name}’s {location.name.lower()} is set by hand: {summary(who, rules)}."
        case RulesChanged(old, new):
            changes = [
                f"{name.replace('_', ' ')} to {_switch_value(value)}"
                for name, value in new
                if value != getattr(old, name)
            ]
            return f"House rules: {listed(changes)}."
        case Remarked(text):
            return text
    raise TypeError(f"There are no words for {type(event).__name__}")


def _time_for_one(event: TimePassedFor, rules: Switches) -> tuple[str, Sequence[str]]:
    """However many rolls a combatant makes, the log gets one line, with them as its steps."""
    state = summary(event.after, rules)
    if not event.meanwhile and state == summary(event.before, rules):
        return "", ()
    steps = [_told(one, rules).text for one in event.meanwhile]
    rolls = sum(isinstance(one, RollSettled) for one in event.meanwhile)
    made = f" makes {count(rolls, 'roll')}" if rolls else ""
    news = [
        step
        for one, step in zip(event.meanwhile, steps, strict=True)
        if isinstance(one, Happened) and one.what in _NEWS
    ]
    if event.after.is_dead and steps:
        news = [f"At the last: {steps[-1]}"]
    return " ".join([f"{event.after.name}{made}: {state}.", *dict.fromkeys(news)]), steps


def _switch_value(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value).replace("_", " ")
