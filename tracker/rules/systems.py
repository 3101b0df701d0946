"""Picks the injury system that an encounter's switches name."""

from tracker.model.switches import Switches
from tracker.rules.conditional import ConditionalInjury
from tracker.rules.hit_points import HitPoints
from tracker.rules.injury import InjurySystem


def injury_system(rules: Switches) -> InjurySystem:
    return ConditionalInjury(rules) if rules.injury == "conditional" else HitPoints(rules)
