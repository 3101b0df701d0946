"""The action that a choice on the turn card comes to."""

from tracker.entry.attack_commands import make_move
from tracker.entry.context import Context
from tracker.errors import InputError
from tracker.fight.actions import AnyAction
from tracker.fight.attacking import MakeAttack, attack_at
from tracker.fight.maneuvers import MakeMove
from tracker.model.combatant import Combatant
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Need, Tab
from tracker.model.vocabulary import RollKind
from tracker.rules.hands import weapons_to_ready


def action_for(move: Move, who: Combatant, options: AttackOptions, context: Context) -> AnyAction:
    """`who` is acting, and the context holds the card's target and attack."""
    if Need.ATTACK in move.rule.needs and context.attack is None:
        raise InputError(f"{who.name} has no attack. Type the damage, or add one to the sheet")
    if Need.TARGET in move.rule.needs and context.target is None:
        raise InputError(f"Pick {who.name}’s target: click a row, or press Up or Down")
    if move.rule.tab is Tab.ATTACK:
        return MakeAttack(
            combatant=who.id, target=context.target, attack=context.attack, options=options
        )
    if move is Move.READY:
        weapon = None if context.attack is None else attack_at(who, context.attack).weapon
        is_wanted = weapon in weapons_to_ready(who)
        return MakeMove(combatant=who.id, move=move, weapon=weapon if is_wanted else None)
    action = make_move(move, "", context)
    return action.but(yards=options.yards) if move is Move.AIM else action


def is_under_way(who: Combatant, encounter: Encounter) -> bool:
    """Whether an attack or a Feint that they made in this turn still waits for a roll."""
    for roll in encounter.rolls:
        if Move.ATTACK in who.moves and roll.exchange and roll.exchange.attacker == who.id:
            return True
        if roll.against and roll.kind is RollKind.FEINT:
            feinter = roll.against.combatant if roll.against.is_challenger else roll.combatant
            if feinter == who.id:
                return True
    return False
