"""How maneuvers and tactics run out, as turns and time pass."""

from tracker.model.combatant import Combatant, Condition
from tracker.model.tactics import Tactics

_UNTIL_NEXT_TURN = (Condition.RETREATING, Condition.WAITING, Condition.RECOVERING_FROM_STUN)

_NOTHING = Tactics()


def at_a_new_turn(who: Combatant) -> Combatant:
    """Without what lasts only until a combatant's next turn."""
    who = (who.but(maneuver=None) if who.maneuver else who).losing(*_UNTIL_NEXT_TURN)
    if who.effects:
        who = who.but(effects=[one for one in who.effects if one.until != "next_turn"])
    tactics = who.tactics
    if tactics == _NOTHING:
        return who
    return who.change_tactics(
        attacks_made=0,
        parries={},
        has_blocked=False,
        retreated_from=None,
        unbalanced=(),
        aim=tactics.aim and tactics.aim.but(is_fresh=False),
        evaluation=tactics.evaluation and tactics.evaluation.but(ending=True),
        feints=[feint.but(ending=True) for feint in tactics.feints],
    )


def at_the_end_of_a_turn(who: Combatant) -> Combatant:
    if who.shocks:
        who = who.but(shocks=[shock for shock in who.shocks if not shock.ending])
    evaluation, feints = who.tactics.evaluation, who.tactics.feints
    if evaluation or feints:
        who = who.change_tactics(
            evaluation=None if evaluation and evaluation.ending else evaluation,
            feints=[feint for feint in feints if not feint.ending],
        )
    return reloaded_for(who, 1)


def after_a_pause(who: Combatant) -> Combatant:
    """Without what lasts no longer than a turn or two."""
    return at_a_new_turn(who).but(shocks=()).change_tactics(evaluation=None, feints=())


def reloaded_for(who: Combatant, seconds: int) -> Combatant:
    for magazine, left in who.tactics.seconds_to_reload.items():
        who = reloading(who, magazine, left - seconds)
    return who


def reloading(who: Combatant, magazine: str, seconds_left: int) -> Combatant:
    """With no seconds left, it is full."""
    spent, waits = dict(who.tactics.shots_spent), dict(who.tactics.seconds_to_reload)
    waits[magazine] = seconds_left
    if seconds_left <= 0:
        spent.pop(magazine, None)
        del waits[magazine]
    return who.change_tactics(shots_spent=spent, seconds_to_reload=waits)
