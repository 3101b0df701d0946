"""The part of the Conditions dialog in which effects are given, edited and removed."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.describe.effects import effect_label, listed_effects, what_it_does
from tracker.entry.effect_words import read_effect
from tracker.errors import InputError
from tracker.model.combatant import Combatant
from tracker.model.conditions import Group
from tracker.model.effect import Effect
from tracker.rules.effects import ready_made
from tracker.ui.controller import Controller
from tracker.ui.dialogs.effect import UNITS, EffectDialog, seconds_from
from tracker.ui.widgets.basic import (
    Card,
    Label,
    button,
    column,
    heading,
    holder,
    row,
    scrolling,
)
from tracker.ui.widgets.dialog import small_button
from tracker.ui.widgets.forms import Choice, Field, Form, blaming


class EffectsCard(Card):
    changed = Signal()

    def __init__(self, controller: Controller, chosen: Sequence[Combatant]) -> None:
        super().__init__()
        self._controller, self._chosen = controller, chosen
        self._known = (
            *controller.library.effects(),
            *(one for one in ready_made() if one.rule.group is Group.EFFECT),
        )
        # Each is by its name, in lower case.
        self._present = {one.name.casefold(): one for who in chosen for one in listed_effects(who)}
        self._given: dict[str, Effect] = {}
        self._dropped: set[str] = set()
        self.lines: dict[str, QWidget] = {}
        form = self.form = Form(self)
        form.changed.connect(self.changed)
        names = sorted({one.name for one in self._known}, key=str.casefold)
        options = {None: "Choose…"} | {name: name for name in names}
        self.known = form.add("known", Choice("Effect to give", options))
        self.typed = form.add("typed", Field("Effect of your own", "or type: Shielded dodge+2"))
        self.lasts = form.number("lasts", "How long the effect lasts", "no limit", 72)
        self.unit = form.add("unit", Choice("Unit of time", UNITS))
        self.another = button("&Another", self._take_pending)
        self.another.setToolTip("Put this one in the list, so as to give another as well")
        self.new = button("&New effect…", lambda: self._edit(None))
        self.about = Label(tone="muted", size=12, wrap=True)
        self._none = Label("No effects.", "muted")
        self._list = column(self._none, 1, spacing=4)
        self.fill(
            heading("Effects"),
            row(Label("Give"), self.known, self.typed),
            row(Label("for"), self.lasts, self.unit, self.another, 1, self.new),
            self.about,
            scrolling(self._list),
        )
        self._show_list()

    def given(self) -> list[Effect]:
        """What is chosen or typed counts, whether or not it was put in the list."""
        self.another.setEnabled(False)
        self.about.clear()
        pending = self._pending()
        self.another.setEnabled(bool(pending))
        self.about.setText("; ".join(filter(None, map(what_it_does, pending))))
        return [*self._given.values(), *pending]

    def dropped(self) -> list[str]:
        return [self._present[name].key for name in sorted(self._dropped)]

    def work(self) -> object:
        return self.form.values(), dict(self._given), self.dropped()

    def _pending(self) -> list[Effect]:
        seconds = seconds_from(self.lasts, self.unit)
        effects = [one for one in self._known if one.name == self.known.value()][:1]
        with blaming(self.typed):
            if text := self.typed.value():
                effects.append(read_effect(text, self._known))
            if seconds and not effects:
                raise InputError("Choose or type the effect that lasts so long")
        return [one.but(seconds=seconds or one.seconds) for one in effects]

    def _take_pending(self) -> None:
        self._given |= {one.name.casefold(): one for one in self._pending()}
        self.form.load([("known", None), ("typed", None), ("lasts", None)])
        self.known.setFocus()
        self._show_list()

    def _edit(self, effect: Effect | None) -> None:
        def save(edited: Effect) -> None:
            if edited != effect:
                if effect:
                    self._remove(effect)
                self._given[edited.name.casefold()] = edited
                self._show_list()

        controller = self._controller
        EffectDialog(self, effect, save, controller.encounter.combatants, controller.library).open()

    def _remove(self, effect: Effect) -> None:
        name = effect.name.casefold()
        self._given.pop(name, None)
        if name in self._present:
            self._dropped.add(name)
        self._show_list()

    def _show_list(self) -> None:
        for line in self.lines.values():
            self._list.removeWidget(line)
            line.hide()
            line.deleteLater()
        kept = {name: one for name, one in self._present.items() if name not in self._dropped}
        self.lines = {one.name: self._line(one) for one in (kept | self._given).values()}
        for place, line in enumerate(self.lines.values()):
            self._list.insertWidget(place, line)
        self._none.setVisible(not self.lines)
        self.changed.emit()

    def _line(self, effect: Effect) -> QWidget:
        held = [who.effect(effect.key) for who in self._chosen]
        is_given = effect.name.casefold() in self._given
        label, is_on_all = effect_label(effect), is_given or all(held)
        if not is_given and any(one and one != effect for one in held):
            label = f"{effect.name} (not alike on all)"
        if not is_on_all:
            label += f", on {sum(map(bool, held))} of {len(held)}"
        text = Label(": ".join(filter(None, [label, what_it_does(effect)])), wrap=True)
        edit = small_button("Edit…", lambda: self._edit(effect), f"Edit {effect.name}")
        # An edit goes to every picked row, and so would give it to those who lack it.
        edit.setEnabled(is_on_all)
        remove = small_button("×", lambda: self._remove(effect), f"Remove {effect.name}")
        line = row(text, edit, remove, spacing=4)
        line.setStretch(0, 1)
        return holder(line)
