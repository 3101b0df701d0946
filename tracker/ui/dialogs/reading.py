"""Pages to read: the key reference and the About box."""

from PySide6.QtGui import QTextCursor, QTextDocument, QTextFrameFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QTextBrowser, QWidget

from tracker import __version__
from tracker.storage import bundled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basic import Card, button, column, row
from tracker.ui.widgets.dialog import Dialog

_SHORT_PAGE = 2000


class ReadingDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent, title)
        self.page = QTextBrowser()
        self.page.setAccessibleName(title)
        self.page.setOpenExternalLinks(True)
        self.page.document().setDocumentMargin(theme.px(8))
        self.page.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.page.setMarkdown(markdown)
        _space_out(self.page.document())
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        self.setLayout(column(Card(self.page), row(1, button("Close", self.accept))))
        self.fit(*((900, 660) if len(markdown) > _SHORT_PAGE else (700, 400)))


def _space_out(document: QTextDocument) -> None:
    """Qt sets Markdown's paragraphs and headings with no space between them."""
    block = document.begin()
    while block.isValid():
        cursor, look = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            look.setTopMargin(theme.px(12 if look.headingLevel() else 3 if block.textList() else 8))
            cursor.setBlockFormat(look)
        block = block.next()


def _rule(table: QTextTable) -> None:
    """Give every table the page's width and the same first column, so that they line up."""
    look, share = table.format(), QTextLength.Type.PercentageLength
    others = table.columns() - 1
    look.setWidth(QTextLength(share, 100))
    look.setColumnWidthConstraints(
        [QTextLength(share, 36), *(QTextLength(share, 64 / others) for _ in range(others))]
    )
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme.tone("line"))
    look.setCellPadding(theme.px(4))
    look.setTopMargin(theme.px(6))
    look.setBottomMargin(theme.px(10))
    table.setFormat(look)


def about_page() -> str:
    return f"# GURPS Combat Tracker {__version__}\n\n{bundled.text('about.md')}"
