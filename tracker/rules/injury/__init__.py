"""The two injury systems behind one interface. Nothing outside this package tells them apart."""

from tracker.model.switches import Switches
from tracker.rules.injury.conditional import ConditionalInjury
from tracker.rules.injury.hit_points import HitPoints
from tracker.rules.injury.interface import InjurySystem


def injury_system(rules: Switches) -> InjurySystem:
    return ConditionalInjury(rules) if rules.injury == "conditional" else HitPoints(rules)
