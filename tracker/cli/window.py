"""Starts the window, or says what this machine lacks for one."""

import builtins
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from tracker.errors import InputError

_ON_LINUX = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0\n"
    "On Fedora: sudo dnf install mesa-libEGL mesa-libGL fontconfig dbus-libs libxkbcommon-x11 "
    "xcb-util-cursor xcb-util-wm xcb-util-keysyms"
)
_REINSTALL = "Unpack or install the program again, whole."
_REMEDIES = {
    "win32": f"Qt needs 64-bit Windows 10 or later, and the Visual C++ runtime. {_REINSTALL}",
    "darwin": f"Qt needs a recent version of macOS. {_REINSTALL}",
}
_DISPLAY_SETTINGS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window(file: Path | None, example: bool, screenshot: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_SETTINGS)):
        if not screenshot:
            raise InputError(
                "There is no display to open a window on. Start the program from a desktop, "
                "or connect with ssh -X. The commands in --help and --screenshot need none."
            )
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # Starting makes many objects and frees none. `run` turns the collector back on.
    gc.disable()
    try:
        _import_qt()
        from tracker.ui.app import run
    except ImportError as error:
        raise InputError(_without_qt(error)) from None
    advice = f"Check that the display is reachable, and that Qt has its libraries.\n{_remedy()}"
    return run(file, example, screenshot, advice)


def _import_qt() -> None:
    """Without the hook by which PySide reads the source of every module imported after it."""
    plain_import = builtins.__import__
    import_module("PySide6")
    builtins.__import__ = plain_import


def _remedy() -> str:
    return _REMEDIES.get(sys.platform, _ON_LINUX)


def _without_qt(error: ImportError) -> str:
    return f"Qt could not be loaded: {error}\n{_remedy()}"


if __name__ == "__main__":
    # The launcher runs this before the tests, whose own import of Qt would fail less helpfully.
    try:
        import_module("tracker.ui.app")
    except ImportError as missing:
        sys.exit(_without_qt(missing))
