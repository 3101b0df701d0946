"""Works out odds in slices between events, so that typing never waits for them."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.errors import InputError
from tracker.rules.odds import Odds

_SLICE_SECONDS = 0.008


class OddsWorker(QObject):
    done = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[Odds | None] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)

    def start(self, steps: Iterator[Odds | None]) -> None:
        """Drops whatever was being worked out before."""
        self._steps = steps
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _work(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while (odds := next(self._steps)) is None:
                if time.monotonic() > until:
                    return
        except InputError as error:
            self.stop()
            self.failed.emit(str(error))
            return
        self.stop()
        self.done.emit(odds)
