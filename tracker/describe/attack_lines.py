"""An attack as it stands now, for the turn card."""

from typing import NamedTuple

from tracker.describe.odds import parts_left_out
from tracker.describe.terms import basis, modifier
from tracker.errors import InputError
from tracker.model.attack import Attack
from tracker.model.body import LARGE_AREA
from tracker.model.combatant import Combatant
from tracker.model.exchange import RANDOM, AttackOptions
from tracker.model.switches import Switches
from tracker.rules.ammunition import reloading_of, shots_left
from tracker.rules.anatomy import present_locations
from tracker.rules.armament import damage_of, why_not_ready
from tracker.rules.attack_odds import AttackOdds
from tracker.rules.attack_plan import NoRangeError, Plan, as_it_would_be_made, plan_attack
from tracker.rules.attack_roll import mark_on, skill_now
from tracker.rules.modifiers import total
from tracker.rules.preparation import damage_dealt
from tracker.rules.status import why_cannot
from tracker.text import capital, listed, number, percent, signed


class AttackLine(NamedTuple):
    name: str
    damage: str
    reach: str
    shots: str
    needs_ready: bool
    skill: str = "–"
    is_lowered: bool = False
    # How the skill comes about, in short and in full; or why the attack is of no use at all.
    why: str = ""
    working: str = ""
    is_usable: bool = True
    # Why it cannot be made as it is set, and whether only the range is missing.
    refusal: str = ""
    needs_range: bool = False
    plan: Plan | None = None
    # What the attack carries, which its odds do not count.
    left_out: str = ""


def attack_line(
    who: Combatant,
    target: Combatant | None,
    attack: Attack,
    options: AttackOptions,
    rules: Switches,
) -> AttackLine:
    left = shots_left(who, attack)
    line = AttackLine(
        attack.name,
        str(damage_of(who, attack) or attack.damage or "–"),
        (attack.range if attack.is_ranged else attack.reach) or "",
        "" if left is None else f"{left}/{attack.shots}",
        attack.weapon in who.weapon_states,
    )
    if cause := _why_of_no_use(who, attack, rules):
        return line._replace(why=cause, is_usable=False, refusal=cause)
    options = as_it_would_be_made(who, target, attack, options)
    if attack.skill is None:
        line = line._replace(why="No skill: only damage is rolled")
    else:
        mark = mark_on(target, options) if target else None
        terms = skill_now(who, mark, attack, options, rules)
        why = ", ".join([number(attack.skill), *map(modifier, terms[1:])]) if terms[1:] else ""
        line = line._replace(
            skill=number(total(terms)),
            is_lowered=total(terms) < attack.skill,
            why=why,
            working=basis(terms),
        )
    if target is None:
        return line
    try:
        plan = plan_attack(who, target, attack, options, rules)
    except NoRangeError:
        return line._replace(refusal=f"How far away is {target.name}?", needs_range=True)
    except InputError as error:
        return line._replace(refusal=str(error))
    if hit := plan.exchange.hit:
        written = hit.settled_damage
        damage, _ = damage_dealt(hit, written)
        shown = str(damage)
        if written.per_point and options.points is None:
            # A bonus is added once, and not for each point.
            shown = str(written) if damage.amount == written.amount else f"{damage} for 1 point"
        line = line._replace(
            damage=f"{shown}, half" if hit.half_damage else shown,
            left_out=listed(parts_left_out(damage)),
        )
    return line._replace(plan=plan)


def places_to_aim_at(target: Combatant | None) -> dict[str | None, str]:
    """With their penalties. The first, None, is where an attack goes that names no location."""
    if target is None:
        return {None: "Torso"}
    core = target.sheet.body.core
    others: dict[str | None, str] = {
        one.id: f"{one.name} {signed(one.penalty)}" if one.penalty else one.name
        for one in present_locations(target)
        if one != core
    }
    return {None: core.name, **others, RANDOM: "Random", LARGE_AREA: "Large area"}


def odds_in_short(odds: AttackOdds) -> str:
    return " · ".join(map(percent, odds))


def odds_in_full(odds: AttackOdds, left_out: str) -> str:
    return (
        f"{percent(odds.hits)} to hit\n"
        f"{percent(odds.lands)} to hit and get past the best defense, with no retreat\n"
        f"{percent(odds.major)} to do that and cause a major wound or worse"
        + (f"\nThis leaves out the {left_out}" if left_out else "")
    )


def _why_of_no_use(who: Combatant, attack: Attack, rules: Switches) -> str | None:
    if cause := why_cannot(who, rules):
        return f"{who.name} {cause}"
    if cause := why_not_ready(who, attack):
        return capital(cause)
    if attack.is_ranged and shots_left(who, attack) == 0:
        return "It is being reloaded" if reloading_of(who, attack) else "It is empty"
    return None
