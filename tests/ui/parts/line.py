"""The typed line."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from parts.common import Part


class Line(Part):
    """Where hits and commands are typed."""

    @property
    def _panel(self):
        return self._gm.window.page.line

    @property
    def field(self):
        """For a test that sends events of its own."""
        return self._panel.field

    @property
    def text(self):
        return self.field.text()

    @property
    def preview(self):
        return self._panel.list.preview.text()

    @property
    def hint(self):
        return self._panel.list.hint.text()

    @property
    def outcomes(self):
        return [chip.label for chip in self._panel.list.outcome.chips]

    @property
    def commands(self):
        """Those that are listed for what has been typed."""
        listed = self._panel.list
        rows = self._gm.table(listed.table) if listed.isVisible() else []
        return [row["Command"] for row in rows]

    @property
    def chosen_command(self):
        return self._panel.list.chosen

    @property
    def has_keyboard(self):
        return self._gm.window.focusWidget() is self.field

    def pause(self):
        """For long enough that a bare Enter is no slip."""
        self._panel.slip_guard.stop()

    def focus(self):
        self.field.setFocus()

    def put(self, text):
        """All at once, as if pasted over what was there."""
        self.field.setText(text)

    def enter(self, text):
        """Wherever the keyboard is."""
        self.put(text)
        QTest.keyClick(self.field, Qt.Key.Key_Return)
        self._gm.settle()
