"""The editor of one effect: its name, its modifiers, its end, and its damage at an interval."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from tracker.describe.effects import affected_name, time_left, what_it_does
from tracker.entry.effect_words import new_cycle
from tracker.errors import InputError
from tracker.model.combatant import Combatant
from tracker.model.effect import Cycle, Effect
from tracker.model.vocabulary import Stat
from tracker.rules.effects import is_the_gms_own
from tracker.storage.library import Library
from tracker.storage.user_file import NotSavedError
from tracker.text import TIME_UNITS
from tracker.ui.widgets.basic import Card, Label, heading, row
from tracker.ui.widgets.dialog import FormDialog
from tracker.ui.widgets.forms import Choice, Field, Form, Tick, blaming, captioned, whole_number

UNITS = {seconds: f"{unit}s" for unit, seconds in reversed(TIME_UNITS.items())}
_ENDS = {
    "removed": "When removed",
    "fight": "With the fight",
    "next_turn": "At its owner's next turn",
    "end_of_next_turn": "After its owner's next turn",
}
_MOST_MODIFIER = 999
_SHOW = "Show it to the players"


class EffectDialog(FormDialog):
    """`counters` are those on whose turns it can be counted. With a library, it can be kept."""

    def __init__(
        self,
        parent: QWidget,
        effect: Effect | None,
        save: Callable[[Effect], object],
        counters: Sequence[Combatant] = (),
        library: Library | None = None,
    ) -> None:
        super().__init__(parent, "Effect")
        self._original, self._save, self._library = effect or Effect(name="New"), save, library
        form, self.cycle = self.form, Form(self)
        self.cycle.changed.connect(self.refresh)
        name = form.add("name", Field("Name", "such as Blessed"))
        self.modifiers = {one: form.number(one, affected_name(one), "0", 48) for one in Stat}
        self.lasts = form.number("lasts", "How long it lasts", "no limit", 72)
        self.unit = form.add("unit", Choice("Unit of time", UNITS))
        turns = {None: "its owner’s turns"} | {who.id: f"{who.name}’s turns" for who in counters}
        counted = [Label("counted on"), form.add("counted_by", Choice("Counted on", turns))]
        until = form.add("until", Choice("Ends", _ENDS))
        cycle = captioned(
            self.cycle.add("damage", Field("Damage", "such as 1d tox", width=130)),
            self.cycle.number("resist", "Resisted by HT +", "no roll", 72),
            self.cycle.number("seconds_apart", "Seconds apart", "1", 72),
            self.cycle.number("times", "Cycles", "no limit", 72),
            columns=2,
        )
        self.shown = form.add("shown", Tick(_SHOW, "Its name, in their window and their log"))
        self.keep = Tick("Keep in the library", "In place of any of yours that has this name")
        self.summary = Label(tone="muted", wrap=True)
        if effect:
            self._load(effect)
        self.lay_out(
            row(Label("Name"), name),
            Card(heading("Modifiers"), captioned(*self.modifiers.values(), columns=4)),
            Card(
                heading("End"),
                row(Label("After"), self.lasts, self.unit, *counted, 1),
                row(Label("Or else"), until, 1),
            ),
            Card(heading("Damage at an interval"), cycle),
            self.shown,
            self.keep,
            self.summary,
        )
        self.keep.setVisible(library is not None)
        for widget in counted:
            widget.setVisible(bool(counters))
        self.fit(600)

    def effect(self) -> Effect:
        usual, typed = self._original.rule.modifiers, self.modifiers.items()
        modifiers = {
            one: by for one, field in typed if (by := _modifier(field) or 0) != usual.get(one, 0)
        }
        seconds = seconds_from(self.lasts, self.unit)
        return self.form.edit(
            self._original, modifiers=modifiers, seconds=seconds, cycle=self._cycle()
        )

    def work(self) -> object:
        return self.form.values(), self.cycle.values()

    def preview(self) -> None:
        self.summary.clear()
        if self.form["name"].value():
            effect = self.effect()
            self.shown.setEnabled(is_own := is_the_gms_own(effect))
            self.shown.setText(_SHOW if is_own else "The players are always told of this effect")
            does = what_it_does(effect) or "Changes no figure"
            self.summary.setText(" · ".join(filter(None, [does, time_left(effect)])))

    def commit(self) -> None:
        effect = self.effect()
        self._save(effect)
        if self._library and self.keep.isChecked():
            # The window's alarm tells of a library that cannot be written, and it is retried.
            with suppress(NotSavedError):
                self._library.keep_effect(_as_if_unused(effect))

    def _load(self, effect: Effect) -> None:
        lasts, unit = in_largest_unit(effect.seconds) if effect.seconds else (None, 1)
        time = [("lasts", lasts), ("unit", unit)]
        self.form.load([*effect, *effect.all_modifiers.items(), *time])
        self.cycle.load(effect.cycle or ())

    def _cycle(self) -> Cycle | None:
        typed, old = self.cycle.build(Cycle), self._original.cycle
        if typed.damage is None and typed.resist is None and (old or not self.cycle.has_text()):
            return None
        made = _afresh(typed)
        if not old:
            return made
        if made == _afresh(old):
            return old
        # An edit does not bring the next cycle round at once.
        wait = min(old.seconds_to_next, made.seconds_apart)
        return made.but(seconds_to_next=wait, location=old.location)


def in_largest_unit(seconds: int) -> tuple[int, int]:
    """A whole amount, and the seconds in its unit."""
    unit = max(length for length in UNITS if seconds % length == 0)
    return seconds // unit, unit


def seconds_from(amount: Field, unit: Choice) -> int | None:
    lasts = whole_number(amount)
    with blaming(amount):
        if lasts is not None and lasts < 1:
            raise InputError("An effect lasts 1 second or more")
    return lasts and lasts * unit.value()


def _modifier(field: Field) -> int | None:
    amount = whole_number(field)
    with blaming(field):
        if abs(amount or 0) > _MOST_MODIFIER:
            raise InputError(f"{field.accessibleName()}: at most {_MOST_MODIFIER} either way")
    return amount


def _afresh(cycle: Cycle) -> Cycle:
    fields = {"damage", "resist", "times", "seconds_apart"}
    return new_cycle(cycle.model_dump(include=fields, exclude_none=True))


def _as_if_unused(effect: Effect) -> Effect:
    """With nothing left in it of the fight that it comes from."""
    return effect.but(counted_by=None, level=0, cycle=effect.cycle and _afresh(effect.cycle))
