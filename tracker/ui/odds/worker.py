"""Works out odds in slices between events, so that typing never waits for them."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.errors import InputError
from tracker.rules.odds import Case, Odds

_SLICE_SECONDS = 0.008


class OddsWorker(QObject):
    done = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cases: Iterator[Case] = iter(())
        self._found: list[Case] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)

    def start(self, cases: Iterator[Case]) -> None:
        """Drops whatever was being worked out before."""
        self._cases, self._found = cases, []
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _work(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        try:
            for case in self._cases:
                self._found.append(case)
                if time.monotonic() > until:
                    return
        except InputError as error:
            self.stop()
            self.failed.emit(str(error))
            return
        self.stop()
        self.done.emit(Odds(self._found))
