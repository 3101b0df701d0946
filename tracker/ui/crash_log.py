"""Keeps a record of faults in the program itself."""

import contextlib
import faulthandler
import sys
import traceback
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from types import TracebackType

from tracker import __version__
from tracker.errors import InputError


@contextlib.contextmanager
def reporting_faults(path: Path, tell: Callable[[str], None]) -> Iterator[None]:
    """Log and show any exception that reaches Qt's event loop, which then carries on."""

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        if isinstance(error, InputError):
            tell(str(error))
            return
        trace = "".join(traceback.format_exception(error))
        try:
            with path.open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}, version {__version__}\n{trace}\n")
            where = f"The details are in {path}"
        except OSError:
            print(trace, file=sys.stderr)
            where = "The details went to standard error"
        tell(f"The program hit a fault ({kind.__name__}: {error}). The fight is unharmed. {where}")

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not faulthandler.is_enabled():
                faulthandler.enable(stack.enter_context(path.open("a")))
                stack.callback(faulthandler.disable)
        stack.callback(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = report
        yield
