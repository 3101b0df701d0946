"""Pictures every window, on three screens, in both themes and two sizes of text."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from PySide6.QtWidgets import QApplication
from staging import every_window, program_on_screen

from tracker.ui.dialogs.players import PlayersWindow

_SCREENS = ((1280, 720), (1920, 1080), (3840, 2160))
# A change of size takes a pass for each layout around it, however busy the machine is.
_LAYOUT_PASSES = 12
_SETS = {
    f"{width}x{height}-{theme}-{zoom}": (width, height, theme, zoom)
    for (width, height), theme, zoom in product(_SCREENS, ("light", "dark"), (100, 150))
}


def picture_set(folder: Path, width: int, height: int, theme: str, zoom: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with program_on_screen(width, height, theme=theme, zoom_percent=zoom) as program:
        program.start()
        program.window.showNormal()
        for name, window in every_window(program):
            if window is program.window or isinstance(window, PlayersWindow):
                window.resize(width, height)
            for _ in range(_LAYOUT_PASSES):
                QApplication.processEvents()
            if not window.grab().save(str(folder / f"{name}.png")):
                raise SystemExit(f"Could not write to {folder}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets a folder for each set of pictures")
    parser.add_argument("--only", nargs="+", choices=_SETS, default=list(_SETS), metavar="SET")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(max_workers=2, max_tasks_per_child=1) as pool:
        sets = [
            pool.submit(picture_set, arguments.folder / name, *_SETS[name])
            for name in arguments.only
        ]
        for one in sets:
            one.result()


if __name__ == "__main__":
    main()
