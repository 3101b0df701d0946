"""The steps of an opened fight are done again once, ahead of need."""

from dataclasses import replace

import pytest
from support import Game

from tracker.describe.log import narrate
from tracker.fight.timeline import Correction, NewCheckpointError, Timeline
from tracker.storage import encounter_file


def reopened(fight):
    """Also returns a list that gains each action that is applied."""
    applied = []

    def counting(one):
        applied.append(one.action)
        return narrate(one)

    return Timeline(encounter_file.decode(encounter_file.encode(fight)), counting), applied


def retrace(timeline):
    while not timeline.is_retraced:
        timeline.retrace_a_step()


@pytest.mark.parametrize(("steps_ahead", "steps_left"), [(0, 32), (10, 22), (40, 0)])
def test_no_step_is_done_twice_to_find_the_fight_before_the_latest_hit(steps_ahead, steps_left):
    game = Game().add()
    game.turns(30)
    before = game.fight
    hit = game.hit("Orc", "2 cr")
    timeline, applied = reopened(game.fight)
    for _ in range(steps_ahead):
        timeline.retrace_a_step()
    applied.clear()
    assert timeline.before(hit.id) == before
    assert len(applied) == steps_left


def test_undo_reaches_past_the_steps_that_are_kept():
    game = Game().add()
    fights = []
    for _ in range(205):
        fights.append(game.fight)
        game.turns()
    timeline, _ = reopened(game.fight)
    retrace(timeline)
    for earlier in reversed(fights):
        timeline.undo()
        assert timeline.fight == earlier


def test_a_file_edited_by_hand_is_left_alone_until_its_past_is_wanted():
    game = Game().add()
    hit = game.hit("Orc", "2 cr")
    edited = replace(game.fight, state=game.state.but(clock=99))
    timeline, _ = reopened(edited)
    retrace(timeline)
    assert timeline.fight == edited
    with pytest.raises(NewCheckpointError):
        timeline.take(Correction(hit.id, None))
    assert timeline.fight.state == edited.state
