"""`show`: an encounter's state, as a table or as JSON."""

import json
from pathlib import Path

from tracker.describe import overview
from tracker.fight.answers import roll_title
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.rules import status
from tracker.rules.armor import Threat, protection
from tracker.rules.hit_points import current_hp
from tracker.rules.scale import robustness
from tracker.rules.systems import injury_system
from tracker.storage import encounter_file
from tracker.text import number


def show(path: Path, as_json: bool) -> int:
    fight, _ = encounter_file.read(path)
    encounter = fight.state
    if as_json:
        state = encounter.model_dump(mode="json", exclude={"combatants"})
        state["combatants"] = [_describe(who, encounter) for who in encounter.combatants]
        state["log"] = [entry.model_dump(mode="json", exclude={"action"}) for entry in fight.log]
        print(json.dumps(state))
    else:
        print("\n".join(_table(encounter)))
    return 0


def _describe(who: Combatant, encounter: Encounter) -> dict[str, object]:
    rules = encounter.rules
    return {
        **who.model_dump(mode="json", include={"id", "name", "side", "posture", "conditions"}),
        "rt": robustness(who.sheet),
        "hp": who.sheet.hp,
        "current_hp": current_hp(who) if rules.injury == "hit_points" else None,
        "current_fp": who.fp,
        "dodge": status.defense(who, rules, "dodge").value,
        "move": status.move(who, rules).value,
        "penalty": status.penalty(who, rules).value,
        "state": [chip.label for chip in overview.chips(who, rules)],
        "wounds": {
            location.id: {
                "severity": wound.severity if rules.injury == "conditional" else None,
                "injury": wound.injury if rules.injury == "hit_points" else None,
                "loss_of_use": overview.loss_of_use(wound),
                "pain": wound.pain.label.lower(),
                "bleeding": wound.bleeding is not None,
                "note": wound.note,
            }
            for location, wound in who.wounded()
        },
    }


def _table(encounter: Encounter) -> list[str]:
    rules, system = encounter.rules, injury_system(encounter.rules)
    armor = "DR/EP" if rules.uses_ep else "DR"
    rows = [
        ["", "Combatant", "Side", system.measure_name, armor, "Dodge", "Move", "Penalty", "State"]
    ]
    for who in encounter.combatants:
        figures = (
            status.defense(who, rules, "dodge"),
            status.move(who, rules),
            status.penalty(who, rules),
        )
        rows.append(
            [
                ">" * (who.id == encounter.turn),
                who.name,
                who.side,
                system.measure(who)[0],
                protection(who, who.sheet.body.core, Threat(), rules).written(rules),
                *("–" if figure.value is None else number(figure.value) for figure in figures),
                ", ".join(chip.label for chip in overview.chips(who, rules)),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"Round {encounter.round}" if encounter.round else "No fight is running"]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    for roll in encounter.rolls:
        who = encounter.find(roll.combatant)
        lines.append(f"Owed: {who.name}, {roll_title(roll, who)}, vs {roll.target}")
    return lines
