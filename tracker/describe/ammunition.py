"""What a combatant has left to shoot."""

from tracker.model.attack import Attack
from tracker.model.combatant import Combatant
from tracker.model.weapon_words import missile_of
from tracker.rules.ammunition import magazines, shots_left, spare_left
from tracker.text import count


def ammunition_of(who: Combatant) -> str:
    """Such as "14 arrows" or "2 + 30 rounds". Empty where nothing is counted or spent."""
    return ", ".join(filter(None, (_stock(who, one) for one in magazines(who.sheet).values())))


def _stock(who: Combatant, attack: Attack) -> str:
    loaded, spare, noun = shots_left(who, attack), spare_left(who, attack), missile_of(attack)
    if spare is None:
        return "" if loaded == attack.shots else f"{loaded} of {count(attack.shots or 0, noun)}"
    # An archer counts the quiver, unless all that is left is on the string.
    if attack.shots == 1 and (spare or not loaded):
        return count(spare, noun)
    return f"{loaded} + {spare} {noun}s"
