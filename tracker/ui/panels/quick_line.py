"""The line that takes a hit in short form, and previews it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tracker.describe import hit_report
from tracker.dice import rolling
from tracker.entry.hits import AmbiguousTargetError, NoDamageYetError, read_entry
from tracker.errors import InputError
from tracker.fight.strike import Strike
from tracker.rules.hit import HitResult
from tracker.rules.injury import Grade
from tracker.ui.controller import Controller
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, ElidedLabel, Label, restyle, row, tooltip
from tracker.ui.widgets.chips import ChipStrip
from tracker.ui.widgets.forms import Field

_HOW = "Type a hit: 9 for the picked row, or o3 9c la for Orc 3, 9 cutting, left arm"
_EDITING_KEYS = (
    Qt.Key.Key_Tab,
    Qt.Key.Key_Escape,
    Qt.Key.Key_Return,
    Qt.Key.Key_Enter,
    Qt.Key.Key_Backspace,
)
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class _Line(Field):
    def __init__(self, handle: Callable[[QKeyEvent], bool]) -> None:
        super().__init__("Quick entry", width=250)
        self._handle = handle
        self.setFont(theme.font(17, bold=True))

    def event(self, event: QEvent) -> bool:
        # Here and not in keyPressEvent, which Tab never reaches.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and self._handle(event)
        ):
            return True
        return super().event(event)


class QuickLine(Card):
    turn_passed = Signal()
    rolls_wanted = Signal()
    # An arrow key, for the roster.
    row_key_pressed = Signal(object)
    # A Strike to finish in a dialog, or a NoDamageYetError to start one from.
    dialog_wanted = Signal(object)

    def __init__(self, controller: Controller, selected: Callable[[], str | None]) -> None:
        super().__init__(name="entry")
        self._controller, self._selected = controller, selected
        # Fixed until the hit is applied, so that Enter gives what the preview showed.
        self._action_id = rolling.new_seed()
        self._choice, self._is_choosing = 0, False
        self._last_read: tuple[object, Strike] | None = None
        self.field = _Line(self._handle)
        self.preview = ElidedLabel(tone="muted")
        self.outcome = ChipStrip()
        self.hint = Label(tone="muted", size=12)
        self.fill(row(self.field, self.preview, self.outcome, 1, self.hint))
        self.body.setContentsMargins(8, 5, 12, 5)
        self.field.textChanged.connect(self._typed)

    def refresh(self) -> None:
        chips: list[Grade] = []
        self._is_choosing = False
        text, hint, tone, working = (
            _HOW,
            "Space: next turn · ↑↓: pick a row · Tab: rolls",
            "muted",
            "",
        )
        try:
            if self.field.value():
                results = self._read().preview(self._controller.encounter)
                text, chips = _described(results)
                hint, tone = _weakness(results[0]) or "Enter applies · Tab opens the dialog", ""
                known = [result for result in results if hit_report.is_settled(result)]
                working = "\n\n".join("\n".join(hit_report.step_lines(one)) for one in known)
        except AmbiguousTargetError as error:
            names, self._is_choosing = list(error.choices), True
            at = self._choice % len(names)
            text = f"Which one?  ▸ {',  '.join(names[at:] + names[:at])}"
            hint, tone = "↑↓ choose · Tab completes", "accent"
        except NoDamageYetError as error:
            text, hint = str(error), "Tab opens the dialog"
        except InputError as error:
            text, hint, tone = str(error), "Esc clears", "alarm"
        self.preview.set_text(text)
        self.preview.setToolTip(tooltip(text, working))
        restyle(self.preview, "tone", tone)
        self.outcome.show_chips(chips)
        self.hint.setText(hint)

    def take_key(self, event: QKeyEvent) -> bool:
        """Take a key that was pressed elsewhere in the window, if it is typing."""
        is_typing = (event.text().isprintable() and event.text()) or event.key() in _EDITING_KEYS
        if not is_typing or event.modifiers() & _COMMAND or QApplication.activePopupWidget():
            return False
        self.field.setFocus()
        QApplication.sendEvent(self.field, event)
        return True

    def take_over(self, typed: str) -> None:
        """Go on with something that was begun in a roll's field, and is no roll."""
        self.field.setFocus()
        if typed.strip():
            self.field.setText(typed)
        elif typed:
            self.turn_passed.emit()

    def clear(self) -> None:
        self._action_id = rolling.new_seed()
        self.field.clear()

    def _typed(self) -> None:
        self._choice = 0
        self.refresh()

    def _read(self) -> Strike:
        entry = self.field.text(), self._controller.encounter, self._selected(), self._action_id
        if not self._last_read or self._last_read[0] != entry:
            self._last_read = entry, read_entry(*entry)
        return self._last_read[1]

    def _handle(self, event: QKeyEvent) -> bool:
        key, is_empty = event.key(), not self.field.value()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._arrow(event)
        elif key == Qt.Key.Key_Space and is_empty:
            self.turn_passed.emit()
        elif key == Qt.Key.Key_Escape:
            self.clear()
        elif key == Qt.Key.Key_Tab and is_empty:
            self.rolls_wanted.emit()
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_empty:
            self.finish(in_dialog=key == Qt.Key.Key_Tab)
        else:
            return False
        return True

    def _arrow(self, event: QKeyEvent) -> None:
        if self._is_choosing:
            self._choice += 1 if event.key() == Qt.Key.Key_Down else -1
            self.refresh()
        else:
            self.row_key_pressed.emit(event)

    def finish(self, in_dialog: bool) -> None:
        try:
            (self.dialog_wanted.emit if in_dialog else self._apply)(self._read())
        except AmbiguousTargetError as error:
            if in_dialog:
                lines = list(error.choices.values())
                self.field.setText(lines[self._choice % len(lines)] + " ")
        except NoDamageYetError as error:
            if in_dialog:
                self.dialog_wanted.emit(error)
        except InputError as error:
            self.preview.set_text(str(error))

    def _apply(self, strike: Strike) -> None:
        # Cleared first, or the change would have the line read and preview the same hit again.
        typed = self.field.text()
        self.clear()
        try:
            self._controller.submit(strike)
        except Exception:
            self.field.setText(typed)
            raise


def _described(results: Sequence[HitResult]) -> tuple[str, list[Grade]]:
    chips = [hit_report.forecast(result) for result in results]
    first = results[0].prepared
    who = first.target.name + " (already dead)" * first.target.is_dead
    options = "".join(f" · {option}" for option in hit_report.options(first.hit))
    if len(results) > 1:
        hits = ", ".join(f"{result.prepared.damage} {result.prepared.place}" for result in results)
        return f"{who} · {hits}{options}  →", chips
    text = f"{who} · {first.place} · {first.damage}{options}  →  "
    if hit_report.is_settled(results[0]):
        return text + hit_report.armor_summary(results[0]), chips
    return f"{text}{hit_report.what_to_roll(first)}; add =total, or Enter rolls", []


def _weakness(result: HitResult) -> str:
    """Only the GM can tell whether a Vulnerability applies, so remind them of it."""
    known = (
        result.prepared.target.sheet.vulnerabilities
        if result.prepared.hit.vulnerability == 1
        else ()
    )
    return " · ".join(f"{one.source[:24]}? Add vuln{one.multiplier}" for one in known[:2])
