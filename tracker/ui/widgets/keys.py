"""What differs between keyboards: the names of keys, and which presses are typing."""

import re
from string import punctuation

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_MODIFIERS = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+)+")
_CTRL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


def native(text: str) -> str:
    """Words each key in the text as this system does: Ctrl+S is ⌘S on macOS."""

    def worded(modifiers: re.Match[str]) -> str:
        with_a_letter = QKeySequence(f"{modifiers[0]}A")
        return with_a_letter.toString(QKeySequence.SequenceFormat.NativeText).removesuffix("A")

    return _MODIFIERS.sub(worded, text)


def sequences(keys: str) -> list[QKeySequence]:
    """Alternatives are parted by " or "."""
    return [QKeySequence(one) for one in keys.split(" or ") if one]


def is_command(event: QKeyEvent) -> bool:
    """Many keyboards need AltGr for @, # or [. Windows reports it as Ctrl+Alt, and macOS as Alt."""
    held, text = event.modifiers() & (_CTRL | _ALT), event.text()
    if held == _ALT:
        return not (text and text in punctuation)
    return bool(held) and not (held == _CTRL | _ALT and text and text.isprintable())
