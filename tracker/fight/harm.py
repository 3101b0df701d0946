"""Writing harm onto a combatant: wounds, lost FP and HP, and what follows from them."""

from tracker.fight.table import Table
from tracker.model.body import Location
from tracker.model.combatant import Combatant, Condition
from tracker.model.traits import Trait
from tracker.model.wound import Countdown
from tracker.rules import hit_points, parts
from tracker.rules.injury import Harm
from tracker.rules.recovery import recovery
from tracker.rules.systems import injury_system


def inflict(
    table: Table, victim: Combatant, location: Location, harm: Harm, cause: str, at: int = -1
) -> None:
    if harm.severed:
        victim = _sever(table, victim, location, cause)
    if harm.wounds:
        victim = injury_system(table.rules).record(victim, location, harm)
        victim = victim.losing(Condition.PAIN_MASTERED).but(seconds_rested=0)
    if harm.bleeds:
        bleeding = victim.wound(location.id).bleeding or Countdown()
        victim = victim.change_wound(location.id, bleeding=bleeding.but(streak=0))
    if harm.shock:
        victim = victim.but(shocks=(*victim.shocks, harm.shock.but(cause=cause)))
    if harm.killed or harm.dispersed:
        victim = victim.gaining(Condition.DEAD if harm.killed else Condition.DISPERSED)
    table.put(victim)
    table.owe(victim.id, harm.checks, cause, at)
    lose_fp(table, victim.id, harm.fp, f"{cause}.fp")


def lose_fp(table: Table, combatant_id: str, amount: int, cause: str) -> None:
    victim = table.get(combatant_id)
    full = victim.sheet.full_fp
    if not (amount and full):
        return
    below_zero = amount - max(0, victim.fp)
    victim = victim.but(fp_lost=max(victim.blood_loss, min(victim.fp_lost + amount, 2 * full)))
    if victim.fp <= -full and not victim.is_senseless:
        victim = victim.gaining(Condition.UNCONSCIOUS)
        table.say(f"{victim.name} is spent, and falls unconscious.")
    table.put(victim)
    if below_zero > 0 and recovery(table.rules).counts_hp:
        table.say(f"{victim.name} loses {below_zero} HP for FP lost below 0.")
        drain_hp(table, combatant_id, below_zero, cause)


def drain_hp(table: Table, combatant_id: str, amount: int, cause: str) -> None:
    """Lose HP at no location, and with no shock."""
    victim = table.get(combatant_id)
    owed = hit_points.death_checks(victim, amount)
    victim = victim.but(hp_drained=victim.hp_drained + amount)
    if injury_system(table.rules).is_killed(victim) and not victim.is_dead:
        victim = victim.gaining(Condition.DEAD)
        table.say(f"{victim.name} dies.")
    elif victim.sheet.has(Trait.BODY_OF_SWARM) and injury_system(table.rules).is_spent(victim):
        victim = victim.gaining(Condition.DISPERSED)
    table.put(victim)
    table.owe(combatant_id, owed, cause)


def _sever(table: Table, owner: Combatant, location: Location, cause: str) -> Combatant:
    owner, part = parts.sever(owner, location, part_id=cause)
    if part:
        table.insert(part, list(table.combatants).index(owner.id) + 1)
        table.say(f"{part.name} joins the fight.")
    return owner
