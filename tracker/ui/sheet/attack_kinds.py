"""The four kinds of attack that a GM chooses among, and the flags that each stands for."""

from tracker.model.attack import Attack

ATTACK_KINDS = {
    "melee": "Melee",
    "thrown": "Thrown",
    "ranged": "Ranged (bow, spell…)",
    "gun": "Gun or beam",
}


def kind_of(attack: Attack) -> str:
    if attack.gun:
        return "gun"
    if attack.thrown:
        return "thrown"
    return "ranged" if attack.is_ranged else "melee"


def flags_of(kind: object) -> dict[str, bool]:
    return {"ranged": kind != "melee", "thrown": kind == "thrown", "gun": kind == "gun"}
