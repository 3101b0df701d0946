"""What the GM sets directly: conditions, wounds, house rules and notes."""

from typing import Literal

from pydantic import Field

from tracker.errors import InputError
from tracker.fight.action import Action
from tracker.fight.draft import Draft
from tracker.fight.events import Corrected, Happened, Happening, Remarked, RulesChanged, WoundSet
from tracker.fight.harm import lose_fp
from tracker.model.base import MAX_SCORE, Note, SetOf
from tracker.model.combatant import Combatant, Condition, Maneuver, Posture, TimedNote
from tracker.model.switches import Switches
from tracker.model.traits import Trait
from tracker.model.wound import Countdown, Crippling, Pain
from tracker.rules.anatomy import cannot_stand
from tracker.rules.injury import injury_system


class SetState(Action):
    kind: Literal["set_state"] = "set_state"
    combatants: tuple[str, ...] = Field(min_length=1)
    gain: SetOf[Condition] = frozenset()
    lose: SetOf[Condition] = frozenset()
    posture: Posture | None = None
    maneuver: Maneuver | Literal["none"] | None = None
    fp_change: int = Field(default=0, ge=-MAX_SCORE, le=MAX_SCORE)
    dying: bool | None = None
    end_shock: bool = False
    note: TimedNote | None = None
    drop_notes: tuple[str, ...] = ()

    def apply(self, draft: Draft) -> None:
        for combatant_id in self.combatants:
            before = draft.get(combatant_id)
            draft.put(self._changed(before, draft.rules))
            lose_fp(draft, combatant_id, max(0, -self.fp_change), self.id)
            if (after := draft.get(combatant_id)) != before:
                draft.tell(Happened(Happening.STATE_SET, after))

    def _changed(self, who: Combatant, rules: Switches) -> Combatant:
        if self.maneuver:
            who = who.but(maneuver=None if self.maneuver == "none" else self.maneuver)
        who = who.losing(*self.lose).gaining(*self.gain)
        if Condition.SCATTERED in self.gain and not who.sheet.has(Trait.SCATTER):
            raise InputError(f"{who.name} needs Swarm or Scatter in order to scatter")
        if self.posture not in (None, Posture.PRONE) and who.is_senseless:
            raise InputError(f"{who.name} is not conscious, and stays down")
        if self.posture in (Posture.STANDING, Posture.CROUCHING) and cannot_stand(who):
            raise InputError(f"{who.name} cannot stand on a crippled leg or foot")
        if self.dying is not None and self.dying != bool(who.dying):
            wait = injury_system(rules).seconds_between_death_rolls(0)
            who = who.but(dying=Countdown(seconds=wait) if self.dying else None)
        fp_lost = max(0, who.fp_lost - max(0, self.fp_change))
        notes = [note for note in who.timed_notes if note.text not in self.drop_notes]
        return who.but(
            posture=self.posture or who.posture,
            fp_lost=fp_lost,
            blood_loss=min(who.blood_loss, fp_lost),
            shocks=() if self.end_shock else who.shocks,
            timed_notes=[*notes, self.note] if self.note else notes,
        )


class SetWound(Action):
    kind: Literal["set_wound"] = "set_wound"
    combatant: str
    location: str
    # A severity or a loss of HP, whichever the injury system measures wounds in.
    size: int | None
    crippling: Crippling | Literal["as_ruled", "none"] = "as_ruled"
    pain: Pain = Pain.NONE
    bleeding: bool = False
    note: Note = ""

    def apply(self, draft: Draft) -> None:
        before = draft.get(self.combatant)
        location = before.sheet.body.find(self.location)
        who = injury_system(draft.rules).set_wound(before, location, self.size)
        wound = who.wound(location.id)
        if self.bleeding and not wound.is_open:
            raise InputError("Only a wound can bleed; give it a size, or untick Bleeding")
        if self.crippling != "as_ruled":
            wound = wound.but(crippling=None if self.crippling == "none" else self.crippling)
        bleeding = (wound.bleeding or Countdown()) if self.bleeding else None
        who = who.with_wound(
            location.id, wound.but(pain=self.pain, bleeding=bleeding, note=self.note)
        )
        if who != before:
            draft.put(who)
            draft.tell(WoundSet(draft.get(who.id), location))


class SetRules(Action):
    kind: Literal["set_rules"] = "set_rules"
    rules: Switches

    def apply(self, draft: Draft) -> None:
        old, draft.rules = draft.rules, self.rules
        system = injury_system(self.rules)
        draft.rolls = [roll for roll in draft.rolls if roll.kind not in system.foreign_rolls]
        for who in list(draft.combatants.values()):
            draft.put(system.adopt(who))
        if old != self.rules:
            draft.tell(RulesChanged(old, self.rules))


class Remark(Action):
    kind: Literal["remark"] = "remark"
    text: Note

    def apply(self, draft: Draft) -> None:
        draft.tell(Remarked(self.text))


class NoteCorrection(Action):
    """Keeps a correction's line in the log through later replays."""

    kind: Literal["note_correction"] = "note_correction"
    step: str
    removed: bool = False
    lapsed: tuple[str, ...] = ()

    def apply(self, draft: Draft) -> None:
        draft.tell(Corrected(self.step, self.removed, self.lapsed))
