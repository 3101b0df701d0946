"""A fight that is played by typed lines: Ann, a player's character, against an orc."""

import json

import pytest

from tracker.cli.state_json import fight_json
from tracker.describe.log import narrate
from tracker.dice import rolling
from tracker.entry.commands import read_line
from tracker.entry.context import Context, Navigation
from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.history import Fight
from tracker.fight.timeline import Correction, Timeline

AXE = {"name": "Axe", "damage": "2d+1 cut"}
SPEAR = {"name": "Spear", "damage": "1d+2 imp"}
KNIFE = {"name": "Knife", "damage": "1d imp", "thrown": True, "range": "10/20"}
BOW = {"name": "Bow", "damage": "1d+2 imp", "range": "100/200", "shots": 1, "bulk": -1}
GUN = {"gun": True, "accuracy": 4, "shots": 30, "reload_seconds": 3, "recoil": 2, "bulk": -4}
RIFLE = GUN | {"name": "Rifle", "damage": "5d pi", "range": "500/3000", "rof": "10"}
SHOTGUN = GUN | {"name": "Shotgun", "damage": "1d+1 pi", "range": "50/125", "rof": "3x9"}
ARMS = (AXE, SPEAR, KNIFE, BOW, RIFLE, SHOTGUN)
SWORD = {"name": "Sword", "damage": "1d cut", "skill": 12, "parry": "9"}
ROUND = "/next; /next"


class Duel:
    """It is Ann's turn. Unless told otherwise, it is played by the book, and no foe rolls."""

    def __init__(self, *arms, skill=14, ann=(), orc=(), rules="", foes_roll=False):
        self.timeline, self.foes_roll = Timeline(Fight(), narrate), foes_roll
        attacks = [{"skill": skill} | one for one in arms or ARMS]
        self.play(f"/rules injury=hit_points edge_protection=off guns=rolled {rules}")
        self.add("Ann", **{"side": "party", "speed": 7, "attacks": attacks, **dict(ann)})
        self.add("Orc", **{"hp": 100, "st": 100, "dodge": 8, **dict(orc)})
        self.play("/next")

    def __getitem__(self, name):
        """As `show --json` prints a combatant."""
        return next(who for who in self.shown["combatants"] if who["name"] == name)

    @property
    def shown(self):
        return fight_json(self.timeline.fight)

    @property
    def state(self):
        return self.timeline.fight.state

    @property
    def log(self):
        return "\n".join(line.text for line in self.timeline.fight.log)

    def add(self, name, **fields):
        return self.play(f"/add {json.dumps({'name': name, **fields})}")

    def read(self, line):
        return read_line(line, Context(self.timeline, (), rolling.new_seed()))

    def play(self, lines):
        for line in filter(None, map(str.strip, lines.split(";"))):
            match intent := self.read(line):
                case Navigation.UNDO:
                    self.timeline.undo()
                case Navigation.REDO:
                    self.timeline.redo()
                case Action():
                    self.timeline.take(intent.but(foes_roll=self.foes_roll))
                case Correction():
                    self.timeline.take(intent)
        return self

    def refuses(self, line, cause):
        before = self.timeline.fight
        with pytest.raises(InputError, match=cause):
            self.play(line)
        assert self.timeline.fight is before
        return self

    def rolls(self, name, kind=None):
        who, rolls = self[name]["id"], self.shown["rolls"]
        return [one for one in rolls if one["combatant"] == who and kind in (None, one["kind"])]

    def owed(self, name):
        return [one["kind"] for one in self.rolls(name)]

    def target(self, name="Ann", kind="attack"):
        """Of the latest such roll."""
        return self.rolls(name, kind)[0]["target"]

    def dice(self):
        return [one["to_roll"] for one in self.rolls("Ann", "damage")]

    def defenses(self, attack="axe"):
        """Ann hits the orc, which is offered these."""
        rolls = self.play(f"/a orc {attack}; /roll ann attack pass").rolls("Orc", "defense")
        return rolls[0]["choices"] if rolls else None

    def injuries(self, name="Orc"):
        return {place: wound["injury"] for place, wound in self[name]["wounds"].items()}

    def shots(self):
        return [one["shots"] for one in self["Ann"]["attacks"]]
