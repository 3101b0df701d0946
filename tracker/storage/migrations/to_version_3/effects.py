"""Conditions, the maneuver, restraints and what the tactics kept count of all become effects."""

import re
from collections.abc import Iterator

from tracker.model.conditions import Condition
from tracker.model.effect import effect_of
from tracker.storage.migrations.records import Json, without

# The first that an effect has decides.
_BY_RESTRAINT = {
    "paralyzed": "paralyzed",
    "surprised": "surprised",
    "stunned": "dazed",
    "held": "grappled",
    "in_reserve": "in_reserve",
    "no_weapon_arm": "part_out",
    "loses_turn": "loses_turn",
}
# What version 2 copied into each effect, and the table now holds.
_MODIFIERS: dict[str, dict[str, int]] = {
    "grappled": {"dx": -4, "dodge": -1, "parry": -2, "block": -2},
    "off_balance": {"defenses": -2},
    "nauseated": {"dx": -2, "iq": -2, "ht": -2, "defenses": -1},
    "drowsy": {"dx": -2, "iq": -2},
    "drunk": {"dx": -2, "iq": -2},
    "tipsy": {"dx": -1, "iq": -1},
    "coughing": {"dx": -3, "iq": -1},
    "retching": {"dx": -5, "iq": -5},
    "burning": {"dx": -2},
    "ablaze": {"dx": -3},
}


def effect(old: Json) -> Json:
    condition, own = _condition(old), old.get("modifiers", {})
    usual = _MODIFIERS.get(condition or "", {})
    changed = {
        key: by for key, by in (dict.fromkeys(usual, 0) | own).items() if by != usual.get(key)
    }
    new = without(old, "restraints", "tries") | {
        "condition": condition,
        "modifiers": changed,
        "level": old.get("tries", 0),
    }
    if condition == "loses_turn":
        return without(new, "seconds") | {"until": "end_of_next_turn"}
    return new


def combatant(old: Json) -> Json:
    tactics = old.get("tactics", {})
    named = [*old.get("conditions", ()), *filter(None, [old.get("maneuver")])]
    effects = [
        *(of(one) for one in named if one != "retreating" or not tactics.get("retreated_from")),
        *(_on_its_arm(effect(one), old["sheet"]) for one in old.get("effects", ())),
        *_tallies(tactics),
    ]
    if seconds := old.get("seconds_to_reform"):
        effects.append(of("reforming", seconds=seconds))
    aim = tactics.get("aim")
    moves = ["attack"] * min(tactics.get("attacks_made", 0), 99)
    moves += ["aim"] if aim and aim.get("is_fresh", True) else []
    moves += ["evaluate"] if not (tactics.get("evaluation") or {"ending": 1}).get("ending") else []
    kept = {key: tactics[key] for key in ("target", "ranges", "shots_spent") if key in tactics}
    return without(old, "tactics", "conditions", "maneuver", "seconds_to_reform") | {
        **kept,
        "effects": effects,
        "moves": moves,
        "weapon_states": tactics.get("mishaps", {}),
    }


def _condition(old: Json) -> str | None:
    restraints, name = old.get("restraints", ()), old["name"].lower().replace(" ", "_")
    if found := [one for restraint, one in _BY_RESTRAINT.items() if restraint in restraints]:
        return found[0]
    if re.fullmatch(r"poison(_\d+)?", name) and old.get("cycle"):
        return "poisoned"
    return name if name in _MODIFIERS and name != "grappled" else None


def _on_its_arm(new: Json, sheet: Json) -> Json:
    if new["condition"] != "part_out":
        return new
    side = "left" if any(one["id"] == "left_handed" for one in sheet.get("traits", ())) else "right"
    places = sheet["body"]["locations"]
    arms = [one for one in places if one.get("role") in ("arm", "hand") and one.get("side") == side]
    return new | {"location": arms[0]["id"] if arms else None}


def _tallies(tactics: Json) -> Iterator[Json]:
    if aim := tactics.get("aim"):
        yield of("aiming", foe=aim["foe"], weapon=aim["weapon"], level=aim["turns"])
    openings = [("feinted", one) for one in tactics.get("feints", ())]
    for name, one in [*openings, ("evaluating", tactics.get("evaluation"))]:
        if one:
            until = "turn" if one.get("ending") else "end_of_next_turn"
            yield of(name, foe=one["foe"], level=one["amount"], until=until)
    # They were counted by weapon, and now by hand.
    parries = sorted(tactics.get("parries", {}).values(), reverse=True)
    for name, made in zip(("parried", "parried_with_other_hand"), parries, strict=False):
        yield of(name, level=made)
    if tactics.get("has_blocked"):
        yield of("blocked")
    if foe := tactics.get("retreated_from"):
        yield of("retreating", foe=foe)
    for weapon in tactics.get("unbalanced", ()):
        yield of("unbalanced", weapon=weapon)
    for magazine, seconds in tactics.get("seconds_to_reload", {}).items():
        yield of("reloading", weapon=magazine, level=seconds)


def of(condition: str, **fields: object) -> Json:
    usual = effect_of(Condition(condition))
    return {"name": usual.name, "condition": condition, "until": usual.until, **fields}
