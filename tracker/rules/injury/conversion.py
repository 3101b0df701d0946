"""Each injury system's wounds in the other's measure. It kills nobody, and loses no wound."""

from tracker.model.combatant import Combatant
from tracker.model.switches import Switches
from tracker.rules import scale
from tracker.rules.injury.conditional_severity import (
    fatal_severity,
    severity_cap,
    severity_of,
    with_severity,
)
from tracker.rules.injury.harm import own_wounds
from tracker.rules.injury.hit_point_loss import current_hp, fatal_hp, needed_to_cripple


def with_severities(who: Combatant, rules: Switches) -> Combatant:
    most = scale.DESTRUCTION if who.is_dead else min(scale.FATAL, fatal_severity(who)) - 1
    for location, wound in list(who.wounded()):
        if wound.severity is None and wound.injury:
            severity = min(
                severity_of(who.sheet, wound.injury), most, severity_cap(location, rules)
            )
        elif not who.is_dead and (wound.severity or 0) >= fatal_severity(who):
            # Brought back to life under hit points.
            severity = most
        else:
            continue
        adopted = with_severity(wound, severity).but(
            injury=wound.injury,
            barred_injury=wound.barred_injury,
            is_barred=bool(wound.barred_injury),
        )
        who = who.with_wound(location.id, adopted)
    return who


def with_injuries(who: Combatant) -> Combatant:
    for location, wound in list(who.wounded()):
        if wound.severity is not None and not wound.injury:
            injury = scale.least_points(scale.robustness(who.sheet) + wound.severity)
            if location.role.is_appendage:
                injury = min(injury, needed_to_cripple(who.sheet, location))
            barred = injury if wound.is_barred else 0
            who = who.change_wound(location.id, injury=injury, barred_injury=barred)
    return who if who.is_dead else _short_of_death(who)


def _short_of_death(who: Combatant) -> Combatant:
    """Take what would be fatal off the blood loss, and then off the worst wounds."""
    excess = max(0, fatal_hp(who) + 1 - current_hp(who))
    drained = min(excess, who.hp_drained)
    who, excess = who.but(hp_drained=who.hp_drained - drained), excess - drained
    for location, wound in sorted(own_wounds(who), key=lambda one: -one[1].injury):
        injury = max(min(1, wound.injury), wound.injury - excess)
        excess -= wound.injury - injury
        barred = min(injury, wound.barred_injury)
        who = who.change_wound(location.id, injury=injury, barred_injury=barred)
    return who
