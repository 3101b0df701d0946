"""What the turn card offers to whoever is acting, and the action that a choice comes to."""

from collections.abc import Callable
from enum import StrEnum, auto

from tracker.entry import attack_commands
from tracker.entry.attack_options import Option
from tracker.entry.context import Context
from tracker.errors import InputError
from tracker.fight.actions import AnyAction
from tracker.fight.attacking import MakeAttack, Ready, TakeAim, attack_at
from tracker.fight.direct_edits import SetState
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, Maneuver
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions
from tracker.model.roll import ContestCheck
from tracker.model.vocabulary import RollKind, Stat
from tracker.rules import status
from tracker.rules.armament import shots_left


class Deed(StrEnum):
    """A maneuver as the card lists it. A `Maneuver` is only what lasts of one."""

    ATTACK = auto()
    DETERMINED = auto()
    STRONG = auto()
    DOUBLE = auto()
    MOVE = auto()
    AIM = auto()
    EVALUATE = auto()
    FEINT = auto()
    RELOAD = auto()
    READY = auto()
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()

    @property
    def is_attack(self) -> bool:
        return self in OPTIONS_OF

    @property
    def label(self) -> str:
        if self in (Deed.DETERMINED, Deed.STRONG, Deed.DOUBLE):
            return f"All-Out: {self.title()}"
        if self in _DEFENSES:
            return f"All-Out Defense: {self.title()}"
        return Maneuver.MOVE_AND_ATTACK.label if self is Deed.MOVE else self.title()

    @property
    def verb(self) -> str:
        return "Attack" if self.is_attack else "Defend" if self in _DEFENSES else self.label


OPTIONS_OF: dict[Deed, list[Option]] = {
    Deed.ATTACK: [],
    **{one: [Option("all_out", one.value)] for one in (Deed.DETERMINED, Deed.STRONG, Deed.DOUBLE)},
    Deed.MOVE: [Option("move", True)],
}
_DEFENSES = {
    Deed.DODGE: Maneuver.ALL_OUT_DODGE,
    Deed.PARRY: Maneuver.ALL_OUT_PARRY,
    Deed.BLOCK: Maneuver.ALL_OUT_BLOCK,
}
_AS_TYPED: dict[Deed, Callable[[str, Context], AnyAction]] = {
    Deed.AIM: attack_commands.aim,
    Deed.EVALUATE: attack_commands.evaluate,
    Deed.FEINT: attack_commands.feint,
    Deed.RELOAD: attack_commands.reload,
}


def deeds_of(who: Combatant, attack: Attack | None, encounter: Encounter) -> list[Deed]:
    """Those that go with the picked attack."""
    return [deed for deed in Deed if can_do(deed, who, attack, encounter)]


def can_do(deed: Deed, who: Combatant, attack: Attack | None, encounter: Encounter) -> bool:
    if deed in (Deed.PARRY, Deed.BLOCK):
        which = Stat.PARRY if deed is Deed.PARRY else Stat.BLOCK
        return status.defense(who, encounter.rules, which).value is not None
    if deed is Deed.RELOAD:
        return attack is not None and shots_left(who, attack) != attack.shots
    is_melee = attack is not None and not attack.is_ranged
    applies = {
        Deed.DETERMINED: attack is not None,
        Deed.STRONG: is_melee,
        Deed.DOUBLE: is_melee,
        Deed.MOVE: attack is not None,
        Deed.AIM: attack is not None and attack.is_ranged,
        Deed.EVALUATE: attack is None or is_melee,
        Deed.FEINT: attack is not None and is_melee and attack.skill is not None,
        Deed.READY: bool(who.tactics.mishaps),
    }
    return applies.get(deed, True)


def action_for(deed: Deed, who: Combatant, options: AttackOptions, context: Context) -> AnyAction:
    """`who` is acting, and the context holds the card's target and attack."""
    if deed in _DEFENSES:
        return SetState(combatants=(who.id,), maneuver=_DEFENSES[deed])
    if deed is Deed.READY:
        weapon = None if context.attack is None else attack_at(who, context.attack).weapon
        return Ready(combatant=who.id, weapon=weapon if weapon in who.tactics.mishaps else None)
    if deed.is_attack and context.attack is None:
        raise InputError(f"{who.name} has no attack. Type the damage, or add one to the sheet")
    if deed is not Deed.RELOAD and context.target is None:
        raise InputError(f"Pick {who.name}’s target: click a row, or press Up or Down")
    if deed.is_attack:
        return MakeAttack(
            combatant=who.id, target=context.target, attack=context.attack, options=options
        )
    action = _AS_TYPED[deed]("", context)
    return action.but(yards=options.yards) if isinstance(action, TakeAim) else action


def is_under_way(who: Combatant, encounter: Encounter) -> bool:
    """Whether an attack or a Feint that they made in this turn still waits for a roll."""
    for roll in encounter.rolls:
        if who.tactics.attacks_made and roll.exchange and roll.exchange.attacker == who.id:
            return True
        if isinstance(check := roll.check, ContestCheck) and check.kind is RollKind.FEINT:
            feinter = roll.combatant if check.is_challenger else check.opponent
            if feinter == who.id:
                return True
    return False
