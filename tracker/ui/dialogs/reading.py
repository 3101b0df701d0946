"""Pages to read: the key reference and the About box."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from tracker import __version__
from tracker.storage import bundled
from tracker.ui.widgets.basic import button, column, row
from tracker.ui.widgets.dialog import Dialog


class ReadingDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent, title)
        self.page = QTextBrowser()
        self.page.setAccessibleName(title)
        self.page.setOpenExternalLinks(True)
        self.page.document().setDocumentMargin(14)
        self.page.setMarkdown(markdown)
        self.setLayout(column(self.page, row(1, button("Close", self.accept))))
        self.fit(900, 660 if len(markdown) > 2000 else 420)


def about_page() -> str:
    return f"# GURPS Combat Tracker {__version__}\n\n{bundled.text('about.md')}"
