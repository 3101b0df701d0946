"""A combatant's state in a few words, for the roster, the log and `show` alike."""

from typing import NamedTuple

from tracker.describe.effects import armor_labels, effect_label
from tracker.describe.tactics import tactic_labels
from tracker.describe.terms import condition_name, pain_name
from tracker.model.combatant import Combatant, Condition, Posture
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Crippling, Wound
from tracker.rules import scale, status
from tracker.rules.anatomy import part_name
from tracker.rules.bleeding import bleeding_checks
from tracker.rules.injury import injury_system
from tracker.rules.injury.harm import Grade
from tracker.rules.status import Hindrance
from tracker.text import capital, count, duration, number, signed

# One past the scale, for the color of the dead.
DEAD_LEVEL = scale.DESTRUCTION + 1
_DECISIVE = (
    Condition.STUNNED,
    Condition.UNCONSCIOUS,
    Condition.FLED,
    Condition.YIELDED,
    Condition.TOO_TIRED_TO_ACT,
    Condition.DISPERSED,
)


def chips(who: Combatant, rules: Switches) -> list[Grade]:
    """The worst first. Only the state of the wounds has a level."""
    if who.is_dead:
        return [Grade(condition_name(Condition.DEAD, who.sheet), DEAD_LEVEL)]
    system = injury_system(rules)
    labels = ["Dying"] if who.dying else []
    labels += [condition_name(one, who.sheet) for one in Condition if one in who.conditions]
    if who.maneuver:
        labels.append(who.maneuver.label)
    if status.why_helpless(who, rules) is Hindrance.CANNOT_ACT:
        labels.append("Cannot act")
    labels += [f"{form.label} off" for form in who.sheet.forms if form in who.sheet.forms_off]
    labels += [
        capital(f"{part_name(location)} {loss}")
        for location, wound in who.wounded()
        if (loss := loss_of_use(wound, who.sheet))
    ]
    if who.posture is not Posture.STANDING and not who.is_senseless:
        labels.append(capital(who.posture))
    if pain := system.felt_pain(who):
        labels.append(capital(pain_name(pain)))
    if bleeding_checks(who, rules):
        labels.append("Bleeding")
    if who.fp_lost and who.sheet.full_fp:
        labels.append(f"FP {number(who.fp)}/{who.sheet.full_fp}")
    if who.blood_loss:
        labels.append(f"Blood loss {who.blood_loss}")
    if who.hp_drained and system.hp_left(who) is not None:
        labels.append(f"Drained {who.hp_drained} HP")
    labels += _for_a_while(who)
    state = system.state(who)
    return [*([state] if state else []), *map(Grade, labels)]


def _for_a_while(who: Combatant) -> list[str]:
    labels = [f"Reforms in {duration(who.seconds_to_reform)}"] if who.seconds_to_reform else []
    labels += map(effect_label, who.effects)
    labels += armor_labels(who)
    return labels if who.is_senseless else [*labels, *tactic_labels(who)]


def with_hp(who: Combatant, rules: Switches) -> list[Grade]:
    """The chips, led by the HP left where they are counted."""
    system = injury_system(rules)
    hp = [] if system.hp_left(who) is None else [Grade(f"HP {system.measure(who)[0]}")]
    return [*hp, *chips(who, rules)]


def summary(who: Combatant, rules: Switches) -> str:
    shown = chips(who, rules) if who.is_dead else with_hp(who, rules)
    unhurt = [] if chips(who, rules) else ["Unhurt"]
    return ", ".join([*(chip.label for chip in shown), *unhurt])


def loss_in_a_word(wound: Wound, sheet: Sheet) -> str | None:
    if wound.severed:
        return "severed"
    if wound.crippling is Crippling.DESTROYED:
        return "destroyed"
    if wound.crippling:
        return "knocked out" if sheet.has(Trait.MACHINE) else "crippled"
    return None


def loss_of_use(wound: Wound, sheet: Sheet) -> str | None:
    if wound.crippling is Crippling.LASTING and not wound.severed:
        return f"crippled for {duration(wound.lasting_seconds)}"
    if wound.crippling is Crippling.PERMANENT and not wound.severed:
        return "crippled for good"
    return loss_in_a_word(wound, sheet)


def statistics(who: Combatant, rules: Switches) -> str:
    sheet = who.sheet
    system = injury_system(rules)
    figures = {
        "ST": status.strength(who),
        "DX": sheet.dx,
        "HT": sheet.ht,
        "HP": sheet.hp,
        "Robustness (RT)" if system.size_names else system.measure_name: system.measure(who)[0],
        "FP": f"{number(who.fp)}/{sheet.full_fp}" if sheet.full_fp else "–",
        "Speed": f"{sheet.basic_speed:g}",
    }
    return " · ".join(f"{name} {value}" for name, value in figures.items())


class Glance(NamedTuple):
    """A combatant's state for a narrow space."""

    chips: list[Grade]
    # How many of the first must be seen, however little room there is.
    vital: int
    # Each state, with the severity's number, which a chip would make look like a penalty.
    in_full: list[str]


def at_a_glance(who: Combatant, rules: Switches, rolls_owed: int = 0) -> Glance:
    system, found = injury_system(rules), chips(who, rules)
    state = [chip for chip in found if chip.level is not None]
    in_full = [chip.label for chip in found]
    if state and not who.is_dead and state[0].level in system.size_names:
        level = state[0].level or 0
        state = [Grade(scale.severity_word(level), level)]
        in_full[0] = f"{state[0].label}, severity {signed(level)}"
    decisive = {
        "Dying",
        capital(Posture.PRONE),
        *(condition_name(one, who.sheet) for one in _DECISIVE),
        *(effect_label(one) for one in who.effects if one.restraints or one.cycle),
    }
    vital = state + [chip for chip in found if chip.level is None and chip.label in decisive]
    others = [chip for chip in found if chip.level is None and chip.label not in decisive]
    if rolls_owed:
        others.insert(0, Grade(f"Owes {rolls_owed}"))
        in_full.append(f"{count(rolls_owed, 'roll')} owed")
    return Glance(vital + others, len(vital), in_full)
