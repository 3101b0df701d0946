"""Short ways to set up a hit or a fight."""

import subprocess
import sys

from hypothesis import strategies as st

from tracker.cli.calc import resolve
from tracker.describe.log import narrate
from tracker.entry.request import Request
from tracker.fight.answers import AnswerRolls, answer_to
from tracker.fight.history import Fight, perform
from tracker.fight.roster import Add
from tracker.fight.strike import Blow, Strike
from tracker.fight.timeline import Correction, Timeline
from tracker.fight.turns import NextTurn
from tracker.model.encounter import Encounter
from tracker.model.hit import Hit
from tracker.model.sheet import Sheet
from tracker.model.switches import Switches
from tracker.storage import bundled

HP = {"injury": "hit_points"}
BOOK = HP | {"edge_protection": "off"}
MAIL = {"dr": 4, "dr_vs": {"cr": 2}, "flexible": True}

switches = st.builds(
    Switches,
    **{
        name: st.sampled_from(getattr(field.annotation, "__args__", (False, True)))
        for name, field in Switches.model_fields.items()
    },
)


def vest(dr):
    return {"dr": dr, "flexible": True, "ballistic": True}


def calc(damage, rules=None, target=None, **hit):
    request = {"rules": rules or {}, "target": target or {}, "hit": {"damage": damage, **hit}}
    return resolve(Request.model_validate(request))


def owed(result):
    return [(roll["kind"], roll["target"]) for roll in result["rolls"]]


def sheet(name="Orc", **fields):
    return Sheet(**{"name": name, "body": bundled.body_plan(), **fields})


def command(*arguments, stdin=b"", **options):
    return subprocess.run(
        [sys.executable, "-m", "tracker", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        timeout=120,
        **options,
    )


class Game:
    """A fight without a window, where combatants go by name."""

    def __init__(self, **rules):
        self.fight = Fight.starting_at(Encounter(rules=Switches(**rules)))

    def __getitem__(self, name):
        return next(who for who in self.state.combatants if who.name == name)

    @property
    def state(self):
        return self.fight.state

    @property
    def names(self):
        return [who.name for who in self.state.combatants]

    @property
    def actor(self):
        return self.state.find(self.state.turn).name

    def do(self, action):
        self.fight = perform(self.fight, action, narrate).fight
        return action

    def add(self, name="Orc", side="foe", number=1, **fields):
        self.do(Add(sheet=sheet(name, **fields), side=side, number=number))
        return self

    def strike(self, name, damage, location=None, **hit):
        hit = Hit(damage=damage, location=location, **hit)
        return Strike(blows=[Blow(target=self[name].id, hit=hit)])

    def hit(self, name, damage, location=None, **hit):
        return self.do(self.strike(name, damage, location, **hit))

    def turns(self, count=1):
        for _ in range(count):
            self.do(NextTurn())

    def owed(self, name):
        return [(roll.kind, roll.check.target) for roll in self.state.owed_by(self[name].id)]

    def answer(self, name, kind, result, modifier=0):
        roll = next(roll for roll in self.state.owed_by(self[name].id) if roll.kind == kind)
        self.do(AnswerRolls(answers=[answer_to(roll, result, modifier)]))

    def pass_all(self):
        while self.state.rolls:
            roll = self.state.rolls[0]
            self.answer(self.state.find(roll.combatant).name, roll.kind, "pass")

    def severity(self, name, location="torso"):
        return self[name].wound(location).severity


def damaged(document, data):
    """A copy of a JSON document with one value, anywhere in it, dropped or replaced by junk."""
    junk = st.sampled_from(
        [None, True, -1, 1e300, 10**30, 2.5, "", "x", "\ud800", [], {}, [[]], [{}]]
    )
    if not (isinstance(document, dict | list) and document) or data.draw(st.integers(0, 7)) == 0:
        return data.draw(junk)
    copy = document.copy()
    key = data.draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if data.draw(st.integers(0, 9)) == 0:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], data)
    return copy


def correct(fight, action_id, instead):
    return Timeline(fight, narrate).take(Correction(action_id, instead))
