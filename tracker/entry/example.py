"""The bundled example fight."""

from tracker.describe.log import narrate
from tracker.fight.history import Fight, perform
from tracker.storage import bundled


def example_fight() -> Fight:
    """Played out from its actions, so that it always follows the current rules."""
    fight = Fight()
    for action in bundled.example_actions():
        fight = perform(fight, action, narrate).fight
    return fight
