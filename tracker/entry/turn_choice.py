"""What the turn card offers, and the action that a choice on it comes to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.describe.attack_lines import TurnLine, attack_line, hold_line
from tracker.describe.moves import what_a_move_does, what_a_posture_does
from tracker.entry.effect_commands import is_missile, usual_effect
from tracker.fight.actions import AnyAction
from tracker.fight.attacking import MakeAttack
from tracker.fight.direct_edits import SetState
from tracker.fight.maneuvers import MakeMove
from tracker.fight.spells import CastSpell
from tracker.fight.turns import NextTurn
from tracker.model.combatant import Combatant, Posture
from tracker.model.effect import Effect
from tracker.model.encounter import Encounter
from tracker.model.exchange import AttackOptions
from tracker.model.moves import Move, Need, Tab
from tracker.model.sheet import Spell
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.rules import any_roll
from tracker.rules.ammunition import reloading_of
from tracker.rules.armament import attacks_of, why_not_ready
from tracker.rules.close_combat import bodily_attack
from tracker.rules.hands import weapons_to_ready
from tracker.rules.holds import partners_of, why_not_in_a_hold
from tracker.rules.move_needs import open_postures, why_not_open
from tracker.rules.status import why_cannot

_POSTURE_VERBS = {
    Posture.STANDING: "Stand up",
    Posture.CROUCHING: "Crouch",
    Posture.KNEELING: "Kneel",
    Posture.SITTING: "Sit",
    Posture.CRAWLING: "Crawl",
    Posture.PRONE: "Lie down",
}


class Offer(NamedTuple):
    """A row of the card: a move, and what it is made with. With no move, it is a Wait."""

    move: Move | None
    # Its place among the combatant's attacks.
    attack: int | None = None
    weapon: str | None = None
    spell: Spell | None = None
    posture: Posture | None = None
    # The other one in a hold.
    foe: str | None = None

    @property
    def tab(self) -> Tab:
        return self.move.rule.tab if self.move else Tab.OTHER

    @property
    def needs_target(self) -> bool:
        return self.move is not None and Need.TARGET in self.move.rule.needs and not self.foe

    @property
    def bodily(self) -> Move | None:
        return self.move if self.move and self.move.rule.is_bodily else None

    @property
    def takes_a_location(self) -> bool:
        return self.move in (Move.ATTACK, Move.GRAPPLE)

    @property
    def verb(self) -> str:
        if self.posture:
            return _POSTURE_VERBS[self.posture]
        if self.tab is Tab.DEFEND and self.move is not Move.DO_NOTHING:
            return "Defend"
        return self.move.rule.name.partition(" on ")[0] if self.move else "Wait"


def offers(
    who: Combatant, order: Sequence[int], picked: int | None, encounter: Encounter
) -> list[Offer]:
    """All that is open, best first. `order` and `picked` are places among the attacks."""
    rules = encounter.rules
    found = [
        Offer(move, foe=foe.id)
        for move in Move
        if move.rule.tab is Tab.HOLD
        for foe in map(encounter.find, partners_of(who))
        if not why_not_in_a_hold(move, who, foe, rules)
    ]
    if why_cannot(who, rules):
        return [*(one for one in found if one.move is Move.BREAK_FREE), Offer(Move.DO_NOTHING)]
    found += (Offer(Move.ATTACK, index) for index in order)
    found += (Offer(Move.CAST_SPELL, spell=spell) for spell in who.sheet.spells)
    postures = [Offer(Move.CHANGE_POSTURE, posture=one) for one in open_postures(who, rules)]
    preferred = sorted(order, key=lambda index: index != picked)
    rest = [one for move in plain_maneuvers() for one in _ways_to(move, who, preferred, rules)]
    rest = sorted([*rest, Offer(None)], key=lambda one: bool(one.bodily))
    rising = postures[:1] if who.posture is not Posture.STANDING else []
    return [*found, *rising, *rest, *postures[len(rising) :]]


def plain_maneuvers() -> list[Move]:
    """Those that have a row to themselves."""
    tabs = (Tab.ATTACK, Tab.HOLD, Tab.CAST, Tab.OPTION)
    return [one for one in Move if one.rule.tab not in tabs and one is not Move.CHANGE_POSTURE]


def _ways_to(move: Move, who: Combatant, order: Sequence[int], rules: Switches) -> Iterable[Offer]:
    needs, attacks = move.rule.needs, attacks_of(who)
    if Need.WEAPON_TO_READY in needs:
        return (Offer(move, weapon=weapon) for weapon in weapons_to_ready(who))
    if move in (Move.GRAPPLE, Move.SHOVE) and who.sheet.has(Trait.VEHICLE):
        return []
    if Need.ATTACK not in needs:
        return [] if why_not_open(move, who, None, rules) else [Offer(move)]
    fit = [index for index in order if not why_not_open(move, who, attacks[index], rules)]
    if Need.SPENT_SHOTS in needs:
        return {attacks[index].magazine: Offer(move, index) for index in fit}.values()
    return [Offer(move, index) for index in fit if not why_not_ready(who, attacks[index])][:1]


def line_for(
    offer: Offer, who: Combatant, target: Combatant | None, options: AttackOptions, rules: Switches
) -> TurnLine:
    attack = None if offer.attack is None else attacks_of(who)[offer.attack]
    if offer.move is None:
        return TurnLine(offer.verb, "passes the turn, to act later")
    if attack and offer.move is Move.ATTACK:
        return attack_line(who, target, attack, options, rules)
    if offer.bodily:
        line = attack_line(who, target, bodily_attack(who, offer.bodily, options), options, rules)
        return line._replace(does=what_a_move_does(offer.bodily), plan=None, is_attack=False)
    if offer.foe and target:
        return hold_line(offer.move, who, target, rules)
    if spell := offer.spell:
        cost = f"{spell.cost} FP" if spell.cost[-1:].isdecimal() else spell.cost
        does = " · ".join(filter(None, [cost, spell.duration]))
        does = "its attack pays the energy" if is_missile(who, spell) else does
        terms = any_roll.to_cast(who, spell.name, options.modifier, rules)
        return TurnLine(spell.name, does).with_skill(terms)
    if offer.posture:
        return TurnLine(offer.verb, what_a_posture_does(offer.posture))
    name, weapon = offer.move.rule.name, attack.weapon if attack else offer.weapon
    is_under_way = attack and offer.move is Move.RELOAD and reloading_of(who, attack)
    does = "finishes it at once" if is_under_way else what_a_move_does(offer.move)
    return TurnLine(f"{name}: {who.sheet.weapon_name(weapon)}" if weapon else name, does)


def action_for(
    offer: Offer, who: Combatant, target: str | None, options: AttackOptions
) -> AnyAction:
    if offer.move is None:
        return NextTurn(wait=True)
    if offer.move is Move.ATTACK or offer.bodily:
        return MakeAttack(combatant=who.id, target=target, attack=offer.attack, options=options)
    if {who.posture, offer.posture} == {Posture.STANDING, Posture.CROUCHING}:
        # It takes no maneuver.
        return SetState(combatants=(who.id,), posture=offer.posture)
    return MakeMove(
        combatant=who.id,
        move=offer.move,
        target=target if offer.needs_target else offer.foe,
        attack=offer.attack,
        weapon=offer.weapon,
        posture=offer.posture,
        yards=options.yards,
    )


def casting(
    who: Combatant,
    spell: Spell,
    cost: int,
    modifier: int,
    subjects: Sequence[str],
    known: Iterable[Effect],
) -> CastSpell:
    """A missile is made in the caster's hand, and so leaves nothing on anyone."""
    cast = CastSpell(combatant=who.id, spell=spell.name, cost=cost, modifier=modifier)
    if not subjects or is_missile(who, spell):
        return cast
    return cast.but(subjects=subjects, effect=usual_effect(who, spell, known))
