"""What the players may see. Their window is given this, and never the encounter."""

from typing import NamedTuple

from tracker.describe.overview import DEAD_LEVEL, loss_in_a_word, with_hp
from tracker.describe.rolls import BY_A_HELPER, roll_title, what_to_beat
from tracker.describe.wound_grade import grade_at
from tracker.model.body import BodyPlan
from tracker.model.combatant import Combatant, Side
from tracker.model.encounter import Encounter
from tracker.model.roll import AmountRoll, DefenseCheck, FragmentsCheck, OwedRoll, ResistCheck
from tracker.model.switches import Switches
from tracker.model.term import Source
from tracker.rules import scale, status
from tracker.rules.anatomy import part_name, present_locations
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.rules.modifiers import Stat
from tracker.rules.status import Hindrance, why_out
from tracker.text import capital, number

# A Feint's penalty is the foe's margin, and the other two are the foe's secret choice.
_THE_ATTACKERS = (Source.FEINT, Source.DECEPTIVE, Source.TELEGRAPHIC)
_LACKING = "–"


class Score(NamedTuple):
    name: str
    value: str
    is_lowered: bool


class Hero(NamedTuple):
    name: str
    is_acting: bool
    body: BodyPlan
    # The severity that colors each location that is still there, by id.
    levels: dict[str, int | None]
    scores: list[Score]
    state: list[Grade]
    wounds: list[Grade]
    rolls: list[str]


class Other(NamedTuple):
    name: str
    state: Grade


class PlayersView(NamedTuple):
    round: int
    acting: str | None
    next: str | None
    party: list[Hero]
    others: list[Other]


def players_view(encounter: Encounter) -> PlayersView:
    rules, everyone = encounter.rules, encounter.combatants
    visible = [who for who in everyone if not who.is_out_of_sight]
    actor, following = encounter.get(encounter.turn), None
    if actor:
        after = [who.id for who in everyone].index(actor.id) + 1
        waiting = (who for who in everyone[after:] + everyone[:after] if not who.is_out_of_sight)
        following = next((who.name for who in waiting if not why_out(who, rules)), None)
    return PlayersView(
        encounter.round,
        actor.name if actor and not actor.is_out_of_sight else None,
        following,
        [_in_full(who, encounter) for who in visible if who.side is Side.PARTY],
        [Other(who.name, _roughly(who, rules)) for who in visible if who.side is not Side.PARTY],
    )


def heading_of(view: PlayersView) -> tuple[str, str, str]:
    """The round, whose turn it is and who is next. The last two may be empty."""
    return (
        f"Round {view.round}" if view.round else "No fight",
        f"{view.acting}’s turn" if view.acting else "",
        f"Next: {view.next}" if view.next else "",
    )


def spoken(view: PlayersView) -> str:
    """All of it, for a screen reader."""
    lines = [". ".join(filter(None, heading_of(view)))]
    for hero in view.party:
        scores = [f"{one.name} {one.value}" for one in hero.scores if one.value != _LACKING]
        facts = [f"{hero.name}: {', '.join(scores)}"]
        facts += [chip.label for chip in (*hero.wounds, *hero.state)]
        facts += [f"To roll: {'; '.join(hero.rolls)}"] if hero.rolls else []
        lines.append(". ".join(facts))
    lines += [f"{name}: {state.label}" for name, state in view.others]
    return "\n".join(f"{line}." for line in lines)


def _in_full(who: Combatant, encounter: Encounter) -> Hero:
    rules = encounter.rules
    levels: dict[str, int | None] = {location.id: None for location in present_locations(who)}
    wounds = []
    for location, _ in who.wounded():
        if grade := grade_at(who, location, rules, with_severity=False):
            wounds.append(Grade(f"{location.name}: {grade.label}", grade.level))
            if location.id in levels:
                levels[location.id] = grade.level
    # Fragments are listed under their victim, but the roll is the GM's.
    owed = [one for one in encounter.owed_by(who.id) if not isinstance(one.check, FragmentsCheck)]
    return Hero(
        who.name,
        who.id == encounter.turn,
        who.sheet.body,
        levels,
        _scores(who, rules),
        _state(who, rules),
        sorted(wounds, key=lambda wound: wound.level or 0, reverse=True),
        [_to_roll(roll, who) for roll in owed],
    )


def _state(who: Combatant, rules: Switches) -> list[Grade]:
    # Notes are the GM's own, and how many cycles a poison has is a foe's number.
    effects = [
        one.but(cycle=one.cycle.but(times=None)) if one.cycle else one
        for one in who.effects
        if not one.is_only_a_note
    ]
    # A Feint's penalty would give away the foe's roll.
    chips = with_hp(who.but(effects=effects).change_tactics(feints=()), rules)
    # The wounds' own chips tell which parts are lost, and what the worst severity is.
    told = {
        capital(f"{part_name(place)} {loss_in_a_word(wound, who.sheet)}")
        for place, wound in who.wounded()
    }
    system = injury_system(rules)
    worst = system.state(who) if system.size_names else None
    return [chip for chip in chips if chip.label not in told and chip != worst]


def _scores(who: Combatant, rules: Switches) -> list[Score]:
    figures = {
        "Penalty": status.penalty(who, rules),
        **{
            capital(which): status.defense(who, rules, which)
            for which in (Stat.DODGE, Stat.PARRY, Stat.BLOCK)
        },
        "Move": status.move(who, rules),
    }
    return [
        Score(name, _LACKING if figure.value is None else number(figure.value), figure.is_lowered)
        for name, figure in figures.items()
    ]


def _to_roll(roll: OwedRoll, who: Combatant) -> str:
    """Never its cause, which names others, and a target only as far as it is the hero's own."""
    check, title = roll.check, capital(roll_title(roll, who))
    if isinstance(check, DefenseCheck):
        open_to_it = ", ".join(
            f"{capital(choice.defense)} "
            + number(sum(term.amount for term in choice.terms if term.source not in _THE_ATTACKERS))
            for choice in check.choices
            if not choice.gives_ground
        )
        return f"Defend: {open_to_it}, before modifiers"
    # Damage dice may have had the foe's armor taken off, and a helper may be anyone.
    if isinstance(check, AmountRoll) or check.kind in BY_A_HELPER:
        return title
    if roll.is_called_for or isinstance(check, ResistCheck):
        return f"{title}: {number(check.terms[0].amount)}, before modifiers"
    return f"{title} {what_to_beat(roll)}"


def _roughly(who: Combatant, rules: Switches) -> Grade:
    """Even the color is rough, so that it does not give a severity away."""
    hindrance = why_out(who, rules)
    if hindrance in (Hindrance.FLED, Hindrance.YIELDED):
        return Grade(capital(hindrance))
    if hindrance:
        return Grade("Down", DEAD_LEVEL)
    system = injury_system(rules)
    if system.is_reeling(who):
        return Grade("Badly hurt", scale.CRIPPLED)
    return Grade("Hurt", scale.MINOR) if who.wounds or system.state(who) else Grade("Unhurt")
