"""The bundled example fight."""

from dataclasses import replace

from tracker.describe.log import narrate
from tracker.fight.campaign import Campaign, new_campaign
from tracker.fight.history import ActionTaken, Fight, perform
from tracker.storage import bundled
from tracker.storage.sheet_input import sheet_fields


def example_fight() -> Fight:
    """Played out from its actions, so that it always follows the current rules."""
    fight = Fight()
    for written in bundled.data("example.json"):
        sheet = {"sheet": sheet_fields(written["sheet"])} if "sheet" in written else {}
        fight = perform(fight, ActionTaken(name="", action=written | sheet).action, narrate).fight
    return fight


def example_campaign() -> Campaign:
    fight = example_fight()
    return replace(new_campaign(fight.state.rules, fight), name="The Salt Road")
