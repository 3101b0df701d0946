"""Making an attack."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import CallingForRolls
from tracker.fight.doing_nothing import claim_spared_roll
from tracker.fight.draft import Draft
from tracker.fight.events import Attacked, Liberty
from tracker.fight.exchange import owe_damage, with_hits
from tracker.fight.harm import lose_fp
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, WeaponState
from tracker.model.conditions import Condition, Group
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions, Exchange
from tracker.model.moves import Move
from tracker.model.roll import Roll
from tracker.model.vocabulary import RollKind
from tracker.rules.ammunition import after_firing
from tracker.rules.armament import attacks_of, fp_cost, state_of
from tracker.rules.attack_plan import plan_attack
from tracker.rules.close_combat import bodily_attack, lacks_a_hand
from tracker.rules.hands import after_wielding, is_not_in_hand
from tracker.rules.move_needs import attacks_left
from tracker.rules.ranged import projectiles
from tracker.rules.status import why_out


class MakeAttack(CallingForRolls):
    kind: Literal["make_attack"] = "make_attack"
    combatant: str
    target: str
    # Its place among the combatant's attacks. A grapple, a shove or a slam has none.
    attack: int | None = Field(default=None, ge=0)
    options: AttackOptions = AttackOptions()

    @property
    def subject(self) -> str:
        return self.target

    def apply(self, draft: Draft) -> None:
        who, target = draft.get(self.combatant), draft.get(self.target)
        attack = attack_made(who, self.attack, self.options)
        exchange, terms = plan_attack(who, target, attack, self.options, draft.rules, self.id)
        cost = fp_cost(who, attack, self.options.points) if who.sheet.full_fp else 0
        cost += exchange.options.effort
        draft.tell(Attacked(who, target, exchange, _liberties(draft, who, exchange), cost))
        who = after_moves(draft, who, Move.ATTACK, *exchange.options.moves)
        draft.put(_after_attacking(who, exchange))
        claim_spared_roll(draft, who.id)
        if exchange.options.yards is not None and attack.is_ranged:
            remember_range(draft, who.id, target.id, exchange.options.yards)
        if terms:
            check = Roll(kind=RollKind.ATTACK, terms=terms, exchange=exchange)
            draft.owe(who.id, [check], self.id, at=0)
        else:
            hits = projectiles(attack, exchange.options, exchange.attacker_st)
            owe_damage(draft, with_hits(exchange, target, hits))
        lose_fp(draft, who.id, cost, f"{self.id}.fp")


def attack_at(who: Combatant, index: int) -> Attack:
    attacks = attacks_of(who)
    if index >= len(attacks):
        raise InputError(f"{who.name} has no such attack")
    return attacks[index]


def attack_made(who: Combatant, index: int | None, options: AttackOptions) -> Attack:
    if options.bodily and index is not None:
        raise InputError(f"A {options.bodily} takes no weapon. For a bite, say one-handed")
    if options.bodily:
        return bodily_attack(who, options.bodily, options)
    if index is None:
        raise InputError(f"Name {who.name}’s attack")
    return attack_at(who, index)


def usual_target(who: Combatant, encounter: Encounter) -> Combatant | None:
    """The last one, while they are still in the fight."""
    target = encounter.get(who.target)
    return None if not target or why_out(target, encounter.rules) else target


def after_moves(draft: Draft, who: Combatant, *moves: Move) -> Combatant:
    """With what they leave. On its own turn, they replace a maneuver that was not an attack."""
    if draft.turn == who.id:
        attacks = (Condition.ALL_OUT_ATTACK, Condition.MOVE_AND_ATTACK)
        who = who.without(lambda e: e.rule.group is Group.MANEUVER and e.condition not in attacks)
    for left in filter(None, (move.rule.leaves for move in moves)):
        # What an All-Out Attack has given up is not won back by moving.
        if not (left is Condition.MOVE_AND_ATTACK and who.is_(Condition.ALL_OUT_ATTACK)):
            who = who.gaining(left)
    return who.losing(Condition.AIMING, Condition.WAITING).but(moves=(*who.moves, *moves))


def remember_range(draft: Draft, one_id: str, other_id: str, yards: float) -> None:
    for who_id, foe_id in ((one_id, other_id), (other_id, one_id)):
        who = draft.get(who_id)
        draft.put(who.but(ranges={**who.ranges, foe_id: yards}))


def _liberties(draft: Draft, who: Combatant, exchange: Exchange) -> tuple[Liberty, ...]:
    is_own_turn = draft.turn == who.id
    taken = {
        Liberty.OUT_OF_TURN: draft.round and not (is_own_turn or who.is_(Condition.WAITING)),
        Liberty.ONE_TOO_MANY: is_own_turn and attacks_left(who, exchange.options.moves) < 1,
        Liberty.NOT_IN_HAND: is_not_in_hand(who, exchange.attack)
        and Move.OFF_HAND not in exchange.options.moves,
        Liberty.JUST_READIED: is_own_turn and Move.READY in who.moves,
        Liberty.ANOTHER_THROWN: state_of(who, exchange.attack.weapon) is WeaponState.DROPPED,
        Liberty.HANDS_ARE_FULL: lacks_a_hand(who, exchange),
        Liberty.WHILE_HELD: who.is_(Condition.GRAPPLED) and not exchange.attack.works_up_close,
    }
    return tuple(liberty for liberty, holds in taken.items() if holds)


def _after_attacking(who: Combatant, exchange: Exchange) -> Combatant:
    wielding = after_wielding(who, exchange.attack)
    if Move.OFF_HAND in exchange.options.moves:
        wielding = wielding.but(in_hand=who.in_hand)
    who = after_firing(wielding, exchange.attack, exchange.options.shots)
    last = who.last_attack if exchange.options.bodily else exchange.attack
    return who.but(target=exchange.target, last_attack=last)
