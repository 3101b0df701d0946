from support import Game

from tracker.fight.actions import apply
from tracker.fight.direct_edits import SetState
from tracker.fight.draft import Moment
from tracker.fight.roster import Remove


def test_a_replay_moves_no_time_when_the_one_whose_turn_it_was_is_gone():
    game = Game().add("Orc").add("Troll")
    game.turns()
    game.do(SetState(combatants=[game["Troll"].id], gain=["dead"]))
    removal, goal = Remove(combatants=[game["Orc"].id]), Moment(round=1, turn="a-severed-arm")
    after = apply(game.state, removal, goal).after
    assert (after.round, after.clock) == (1, 0)
