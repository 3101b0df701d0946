"""What a combatant can do with a weapon: attack, aim, evaluate, reload and ready."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action, CallingForRolls
from tracker.fight.draft import Draft
from tracker.fight.events import Attacked, Happened, Happening, Prepared
from tracker.fight.exchange import owe_damage, with_hits
from tracker.fight.harm import lose_fp
from tracker.model.attack import Attack
from tracker.model.combatant import Combatant, Condition, Maneuver
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions, Exchange
from tracker.model.roll import AttackCheck
from tracker.model.tactics import Aim, Mishap, Opening, Yards
from tracker.model.vocabulary import RollKind
from tracker.rules.armament import after_firing, attacks_of, fp_cost, shots_left
from tracker.rules.attack_plan import attacks_allowed, check_can_face, check_can_use, plan_attack
from tracker.rules.attack_roll import aim_bonus
from tracker.rules.lasting import reloading
from tracker.rules.ranged import projectiles
from tracker.rules.status import why_cannot_act, why_out

_MOST_TURNS = 3
_PASSIVE = (
    Maneuver.ALL_OUT_DODGE,
    Maneuver.ALL_OUT_PARRY,
    Maneuver.ALL_OUT_BLOCK,
    Maneuver.DO_NOTHING,
)


class MakeAttack(CallingForRolls):
    kind: Literal["make_attack"] = "make_attack"
    combatant: str
    target: str
    # Its place among the combatant's attacks.
    attack: int = Field(ge=0)
    options: AttackOptions = AttackOptions()

    @property
    def subject(self) -> str:
        return self.target

    def apply(self, draft: Draft) -> None:
        who, target = draft.get(self.combatant), draft.get(self.target)
        attack = attack_at(who, self.attack)
        exchange, terms = plan_attack(who, target, attack, self.options, draft.rules, self.id)
        is_own_turn = draft.turn == who.id
        is_out_of_turn = draft.round > 0 and not (is_own_turn or who.is_(Condition.WAITING))
        is_one_too_many = is_own_turn and who.tactics.attacks_made >= attacks_allowed(self.options)
        cost = fp_cost(who, attack, self.options.points) if who.sheet.full_fp else 0
        draft.tell(Attacked(who, target, exchange, is_out_of_turn, is_one_too_many, cost))
        draft.put(_after_attacking(who, exchange, is_own_turn).but(last_attack=attack))
        if exchange.options.yards is not None:
            _remember_range(draft, who.id, target.id, exchange.options.yards)
        if terms:
            check = AttackCheck(kind=RollKind.ATTACK, terms=terms, exchange=exchange)
            draft.owe(who.id, [check], self.id, at=0)
        else:
            hits = projectiles(attack, exchange.options, who.sheet.st)
            owe_damage(draft, with_hits(exchange, target, hits))
        lose_fp(draft, who.id, cost, f"{self.id}.fp")


class TakeAim(Action):
    kind: Literal["take_aim"] = "take_aim"
    combatant: str
    target: str
    attack: int = Field(ge=0)
    yards: Yards | None = None

    def apply(self, draft: Draft) -> None:
        who, target = draft.get(self.combatant), draft.get(self.target)
        attack, old = attack_at(who, self.attack), who.tactics.aim
        check_can_use(who, target, attack, draft.rules)
        if not attack.is_ranged:
            raise InputError(f"{attack.name} is not ranged; in melee, Evaluate instead")
        turns = 1
        if old and (old.foe, old.weapon) == (target.id, attack.weapon):
            turns = old.turns if old.is_fresh and draft.round else min(_MOST_TURNS, old.turns + 1)
        aim = Aim(foe=target.id, weapon=attack.weapon, turns=turns)
        draft.put(turned_to(who, target.id).but(last_attack=attack).change_tactics(aim=aim))
        if self.yards is not None:
            _remember_range(draft, who.id, target.id, self.yards)
        draft.tell(Prepared(who, target, attack, aim_bonus(attack, aim)))


class Evaluate(Action):
    kind: Literal["evaluate"] = "evaluate"
    combatant: str
    target: str

    def apply(self, draft: Draft) -> None:
        who, target = draft.get(self.combatant), draft.get(self.target)
        check_can_face(who, target, draft.rules)
        old, bonus = who.tactics.evaluation, who.tactics.evaluation_of(target.id)
        if not (bonus and old and not old.ending and draft.round):
            bonus = min(_MOST_TURNS, bonus + 1)
        evaluation = Opening(foe=target.id, amount=bonus)
        draft.put(turned_to(who, target.id).change_tactics(evaluation=evaluation))
        draft.tell(Prepared(who, target, None, bonus))


class Reload(Action):
    """Begin to reload. Given while that is under way, or outside a fight, it finishes at once."""

    kind: Literal["reload"] = "reload"
    combatant: str
    attack: int = Field(ge=0)

    def apply(self, draft: Draft) -> None:
        who = draft.get(self.combatant)
        attack = attack_at(who, self.attack)
        if draft.round and (cause := why_cannot_act(who, draft.rules)):
            raise InputError(f"{who.name} {cause}")
        if shots_left(who, attack) == attack.shots:
            state = "is full" if attack.shots is not None else "has no shots to count"
            raise InputError(f"{who.name}’s {who.sheet.weapon_name(attack.weapon)} {state}")
        is_at_once = not draft.round or attack.magazine in who.tactics.seconds_to_reload
        seconds = (
            0
            if is_at_once
            else attack.seconds_to_load(who.tactics.shots_spent.get(attack.magazine, 0))
        )
        draft.put(reloading(who, attack.magazine, seconds).change_tactics(aim=None))
        what = Happening.RELOADS if seconds else Happening.RELOADED
        draft.tell(Happened(what, who, who.sheet.weapon_name(attack.weapon)))


class Ready(Action):
    kind: Literal["ready"] = "ready"
    combatant: str
    # None readies all that is not broken.
    weapon: str | None = None

    def apply(self, draft: Draft) -> None:
        who = draft.get(self.combatant)
        mishaps = who.tactics.mishaps
        whole = [weapon for weapon, mishap in mishaps.items() if mishap is not Mishap.BROKEN]
        readied = [one for one in mishaps if one == self.weapon] if self.weapon else whole
        if not readied:
            hint = "; name a broken weapon to replace it" if mishaps and not self.weapon else ""
            raise InputError(f"{who.name} has nothing to ready{hint}")
        left = {weapon: mishap for weapon, mishap in mishaps.items() if weapon not in readied}
        draft.put(who.change_tactics(mishaps=left))
        draft.tell(
            *(Happened(Happening.READIES, who, who.sheet.weapon_name(one)) for one in readied)
        )


def attack_at(who: Combatant, index: int) -> Attack:
    attacks = attacks_of(who)
    if index >= len(attacks):
        raise InputError(f"{who.name} has no such attack")
    return attacks[index]


def usual_target(who: Combatant, encounter: Encounter) -> Combatant | None:
    """The last one, while they are still in the fight."""
    target = encounter.get(who.tactics.target)
    return None if not target or why_out(target, encounter.rules) else target


def turned_to(who: Combatant, target_id: str) -> Combatant:
    aim = who.tactics.aim
    return who.change_tactics(target=target_id, aim=aim if aim and aim.foe == target_id else None)


def _after_attacking(who: Combatant, exchange: Exchange, is_own_turn: bool) -> Combatant:
    attack, options, tactics = exchange.attack, exchange.options, who.tactics
    maneuver = None if is_own_turn and who.maneuver in _PASSIVE else who.maneuver
    if options.all_out:
        maneuver = Maneuver.ALL_OUT_ATTACK
    elif options.move and maneuver is not Maneuver.ALL_OUT_ATTACK:
        maneuver = Maneuver.MOVE_AND_ATTACK
    who = who.but(maneuver=maneuver).losing(Condition.WAITING)
    if attack.is_unbalanced:
        who = who.change_tactics(unbalanced={*tactics.unbalanced, attack.weapon})
    who = after_firing(who, attack, options.shots)
    return who.change_tactics(
        target=exchange.target, aim=None, attacks_made=tactics.attacks_made + 1
    )


def _remember_range(draft: Draft, one_id: str, other_id: str, yards: float) -> None:
    for who_id, foe_id in ((one_id, other_id), (other_id, one_id)):
        who = draft.get(who_id)
        draft.put(who.change_tactics(ranges={**who.tactics.ranges, foe_id: yards}))
