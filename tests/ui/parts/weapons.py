"""The weapon editor, on a sheet or in the library."""

from PySide6.QtWidgets import QApplication

from parts.common import Part


class Weapons(Part):
    @property
    def editor(self):
        dialog = self._gm.dialog
        return dialog.attacks.editor if hasattr(dialog, "attacks") else dialog.weapon

    @property
    def picker(self):
        return QApplication.activePopupWidget()

    def field(self, name, mode=0):
        return self.editor.modes[mode].form[name]

    def fill(self, mode=0, **texts):
        for name, text in texts.items():
            self._gm.fill(self.field(name, mode), text)

    def shown(self, *names, mode=0):
        return [self.field(name, mode).text() for name in names]

    def note(self, mode=0):
        return self.editor.modes[mode].note.text()

    def take(self, search):
        self._gm.push("From the library…")
        self._gm.type(search)
        self._gm.click(self.picker.take)
