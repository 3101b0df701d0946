"""The commands that start with `/`. Each is declared once, for `play` and the window."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from tracker.entry.adding import add
from tracker.entry.arguments import no_more
from tracker.entry.attack_commands import aim, attack, evaluate, feint, ready, reload
from tracker.entry.check_commands import check
from tracker.entry.context import Context, Intent, Navigation
from tracker.entry.effect_commands import cast, cover, effect, reinforce
from tracker.entry.hits import read_hit
from tracker.entry.roll_commands import correct, reroll, roll
from tracker.entry.state_commands import change_fp, give_aid, heal, repair, set_state
from tracker.errors import InputError
from tracker.fight.direct_edits import Remark, SetRules
from tracker.fight.passing_time import MAX_SECONDS, PassTime
from tracker.fight.turns import EndFight, NextTurn
from tracker.model.base import refusal
from tracker.model.roll import RollKind
from tracker.model.switches import Switches
from tracker.storage import documents
from tracker.text import SECONDS_IN, duration

_SHORT_NAMES = {"a": "attack"}

Reader = Callable[[str, Context], Intent]


class LineCommand(NamedTuple):
    name: str
    example: str
    purpose: str
    read: Reader

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.example}".strip()


def read_line(line: str, context: Context) -> Intent:
    """A hit, or a command."""
    line = line.strip()
    try:
        if not line.startswith("/"):
            return read_hit(line, context.encounter, context.picked, context.action_id)
        name, rest = split_command(line)
        if name not in COMMANDS:
            known = ", ".join(f"/{one}" for one in COMMANDS)
            raise InputError(f"“/{name[:40]}” is not one of the commands: {known}")
        return COMMANDS[name].read(rest, context)
    except ValidationError as error:
        raise refusal(error) from error


def split_command(line: str) -> tuple[str, str]:
    name, rest = [*line.strip().removeprefix("/").split(maxsplit=1), "", ""][:2]
    return _SHORT_NAMES.get(name.lower(), name.lower()), rest


def _bare(intent: Callable[[], Intent]) -> Reader:
    def read(text: str, context: Context) -> Intent:
        no_more(text.split())
        return intent()

    return read


def _pass_time(text: str, context: Context) -> Intent:
    span = re.fullmatch(r"([0-9]{1,9})\s*([a-z]+)", text.lower())
    if not span or span[2] not in SECONDS_IN:
        raise InputError("Give a whole number and s, min, h or d, as in /time 10 min")
    if not 1 <= (seconds := int(span[1]) * SECONDS_IN[span[2]]) <= MAX_SECONDS:
        raise InputError(f"Pass from 1 second to {duration(MAX_SECONDS)}")
    return PassTime(id=context.action_id, seconds=seconds)


def _set_rules(text: str, context: Context) -> Intent:
    changes: dict[str, object] = {}
    for word in re.sub(r"\s*=\s*", "=", text.lower()).split() or [""]:
        name, sign, value = word.partition("=")
        if not sign or name not in Switches.model_fields:
            known = ", ".join(Switches.model_fields)
            raise InputError(f"Give a switch and its value, as in injury=hit_points: {known}")
        changes[name] = int(value) if re.fullmatch(r"[0-9]{1,2}", value) else value
    rules = documents.validate(Switches, dict(context.encounter.rules) | changes)
    return SetRules(id=context.action_id, rules=rules)


def _remark(text: str, context: Context) -> Intent:
    if not text:
        raise InputError("Give the text for the log")
    return Remark(id=context.action_id, text=text)


# fmt: off
_COMMANDS = (
    LineCommand("next", "", "passes the turn", _bare(NextTurn)),
    LineCommand("attack", "WHO axe neck", "attacks that target; /a is short for it", attack),
    LineCommand("aim", "WHO rifle @20", "aims, for a turn", aim),
    LineCommand("evaluate", "WHO", "studies a foe, for a turn", evaluate),
    LineCommand("feint", "WHO axe", "feints", feint),
    LineCommand("reload", "rifle", "reloads", reload),
    LineCommand("ready", "axe", "readies what is dropped, unready or broken", ready),
    LineCommand("check", "WHO dx-2", "calls for any roll; with vs WHO st, a Quick Contest", check),
    LineCommand("fp", "WHO -3", "spends FP, or with + gives them back", change_fp),
    LineCommand("set", "WHO kneeling", "sets a posture, a condition, a maneuver or an effect",
                partial(set_state, True)),
    LineCommand("unset", "WHO stunned", "lifts one", partial(set_state, False)),
    LineCommand("effect", "WHO Blessed dx+1 60s", "gives an effect, or changes one", effect),
    LineCommand("cast", "shield 4 on WHO", "casts a spell, at that cost in FP", cast),
    LineCommand("cover", "WHO 4 legs", "puts behind cover of that DR; none lifts it", cover),
    LineCommand("reinforce", "", "brings in those in reserve, or those named", reinforce),
    LineCommand("roll", "WHO knockdown 11", "answers a roll owed; also foes, or all pass", roll),
    LineCommand("heal", "WHO 4", "heals HP, at the worst wound or a location named after", heal),
    LineCommand("bandage", "WHO 12", "calls for a bandage, at that First Aid skill",
                partial(give_aid, RollKind.BANDAGE)),
    LineCommand("treat", "WHO 12", "calls for treatment, at that First Aid skill",
                partial(give_aid, RollKind.TREAT)),
    LineCommand("stabilize", "WHO 12", "calls for surgery, at that skill",
                partial(give_aid, RollKind.STABILIZE)),
    LineCommand("repair", "WHO", "repairs armor or a machine, or a location named after", repair),
    LineCommand("time", "10 min", "passes time, resting: s, min, h or d", _pass_time),
    LineCommand("correct", "2 o3 7c", "replaces the fight's 2nd hit; remove takes it out", correct),
    LineCommand("reroll", "WHO knockdown 9", "corrects the latest such roll", reroll),
    LineCommand("add", "6 orc", "adds from the library, a sheet file or JSON", add),
    LineCommand("rules", "injury=hit_points", "sets house rules", _set_rules),
    LineCommand("note", "TEXT", "writes a line in the log", _remark),
    LineCommand("undo", "", "undoes the last step", _bare(lambda: Navigation.UNDO)),
    LineCommand("redo", "", "does it again", _bare(lambda: Navigation.REDO)),
    LineCommand("end", "", "ends the fight", _bare(EndFight)),
    LineCommand("new", "", "starts an empty encounter", _bare(lambda: Navigation.NEW)),
)
# fmt: on
COMMANDS = {command.name: command for command in _COMMANDS}
