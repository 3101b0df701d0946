"""What the players may see. Their window is given this, and never the encounter."""

from typing import NamedTuple

from tracker.describe.overview import DEAD_LEVEL, with_hp
from tracker.model.combatant import Combatant, Side
from tracker.model.encounter import Encounter
from tracker.model.switches import Switches
from tracker.rules import scale
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.rules.status import Hindrance, why_out
from tracker.text import capital


class Seen(NamedTuple):
    name: str
    state: list[Grade]
    wounds: list[Grade]


class PlayersView(NamedTuple):
    round: int
    acting: str | None
    next: str | None
    party: list[Seen]
    others: list[Seen]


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
        [_in_full(who, rules) for who in visible if who.side is Side.PARTY],
        [
            Seen(who.name, [_roughly(who, rules)], [])
            for who in visible
            if who.side is not Side.PARTY
        ],
    )


def _in_full(who: Combatant, rules: Switches) -> Seen:
    system = injury_system(rules)
    # Notes are the GM's own, and a Feint's penalty would give away the foe's roll.
    effects = [one for one in who.effects if not one.is_only_a_note]
    state = with_hp(who.but(effects=effects).change_tactics(feints=()), rules)
    wounds = [
        Grade(f"{location.name}: {grade.label}", grade.level)
        for location, wound in who.wounded()
        if (grade := system.wound_grade(who, wound))
    ]
    return Seen(who.name, state, wounds)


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
