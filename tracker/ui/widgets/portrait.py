"""A sheet's picture, if it has one."""

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImageReader, QPixmap
from PySide6.QtWidgets import QLabel

from tracker.ui.widgets import theme

_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_LONGEST_SIDE = 4096


class Portrait(QLabel):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._size, self._shown = theme.px(size), ""
        self.setAccessibleName("Portrait")
        self.hide()

    def show_portrait(self, encoded: str) -> None:
        if encoded == self._shown:
            return
        self._shown = encoded
        buffer = QBuffer()
        buffer.setData(QByteArray.fromBase64(encoded.encode()))
        reader = QImageReader(buffer)
        size, picture = reader.size(), QPixmap()
        if reader.format().data() in _FORMATS and max(size.width(), size.height()) <= _LONGEST_SIDE:
            picture = QPixmap.fromImage(reader.read())
        if not picture.isNull():
            side = round(self._size * self.devicePixelRatio())
            picture = picture.scaled(
                side,
                side,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            picture.setDevicePixelRatio(self.devicePixelRatio())
        self.setPixmap(picture)
        self.setVisible(not picture.isNull())
