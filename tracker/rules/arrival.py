"""Wounds that were not dealt here: from a sheet's file, or from the other injury system."""

from collections.abc import Mapping

from tracker.model.combatant import Combatant, Condition
from tracker.model.switches import Switches
from tracker.rules.following import with_what_follows
from tracker.rules.injury import injury_system


def carried_over(who: Combatant, old: Switches, new: Switches) -> Combatant:
    return who if old.injury == new.injury else injury_system(new).adopt(who)


def arriving(
    who: Combatant, severities: Mapping[str, int], hp_lost: int, rules: Switches
) -> Combatant:
    """A newcomer with the severities and the loss of HP given, dead if either is fatal."""
    hurt, body = who, who.sheet.body
    by_severity, by_hp = (
        injury_system(rules.but(injury=one)) for one in ("conditional", "hit_points")
    )
    for place, severity in severities.items():
        hurt = by_severity.set_wound(hurt, body.find(place), severity)
    hurt = hurt.change_wound(body.core.id, injury=hp_lost)
    if by_severity.is_killed(hurt) or by_hp.is_killed(hurt):
        hurt = hurt.gaining(Condition.DEAD)
    if who.sheet.full_fp and who.fp <= -who.sheet.full_fp:
        hurt = hurt.gaining(Condition.UNCONSCIOUS, Condition.TOO_TIRED_TO_ACT)
    unhurt = Combatant(id=who.id, name=who.name, side=who.side, sheet=who.sheet)
    return with_what_follows(unhurt, injury_system(rules).adopt(hurt), rules, in_a_fight=True)
