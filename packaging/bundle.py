"""Builds the one-folder program for this system into dist/, and launches it as a check."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parent.parent
NAME, TITLE = "combat-tracker", "GURPS Combat Tracker"
DIST = ROOT / "dist"
FOLDER = DIST / NAME
# These parts of Qt are under the GPL alone, and must not be shipped with an MIT program.
GPL_ONLY = re.compile("virtualkeyboard|qt6?(charts|graphs|datavis)", re.IGNORECASE)


class Layout(NamedTuple):
    """Where things are in dist/."""

    shipped: str
    licence: str
    command: str
    window: str


APP = f"{TITLE}.app"
IN_THE_APP = f"{APP}/Contents/MacOS/{NAME}"
LAYOUTS = {
    "linux": Layout(NAME, f"{NAME}/LICENSE", f"{NAME}/{NAME}", f"{NAME}/{NAME}"),
    "win32": Layout(NAME, f"{NAME}/LICENSE", f"{NAME}/{NAME}.exe", f"{NAME}/{TITLE}.exe"),
    "darwin": Layout(APP, f"{APP}/Contents/Resources/LICENSE", IN_THE_APP, IN_THE_APP),
}


def build(work: Path) -> None:
    # PyInstaller cannot follow an editable install, so it is given a plain one.
    site = work / "site"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*install, str(site), str(ROOT)], check=True)
    shutil.copy(site / "tracker" / "__main__.py", work / "start.py")
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(work / "icon.png")):
        sys.exit(f"Could not draw the icon: {reader.errorString()}")
    for file in ("LICENSE", "packaging/bundle.spec"):
        shutil.copy(ROOT / file, work)
    options = [f"--distpath={DIST}", "--noconfirm", "--log-level=WARN"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-m", "PyInstaller", *options, "bundle.spec"]
    subprocess.run(command, cwd=work, env=environment, check=True)
    if sys.platform == "darwin":
        # The app holds its own copy of everything.
        shutil.rmtree(FOLDER)
    else:
        shutil.copy(ROOT / "LICENSE", FOLDER)
    if sys.platform == "linux":
        shutil.copytree(ROOT / "packaging" / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(work / "icon.png", FOLDER / "gurps-combat-tracker.png")


def check_licences(dist: Path, layout: Layout) -> None:
    if not (dist / layout.licence).is_file():
        sys.exit(f"{layout.licence} is missing.")
    for path in (dist / layout.shipped).rglob("*"):
        if GPL_ONLY.search(path.name):
            sys.exit(f"{layout.shipped} holds {path.name}. Build with PySide6-Essentials alone.")


def launch(work: Path, layout: Layout) -> None:
    environment = os.environ | {"COMBAT_TRACKER_HOME": str(work), "QT_QPA_PLATFORM": "offscreen"}
    picture = ["--example", "--screenshot", str(work / "window.png")]
    subprocess.run([str(DIST / layout.window), *picture], env=environment, check=True)
    request = b'{"hit": {"damage": "1d cr"}}'
    subprocess.run([str(DIST / layout.command), "odds"], input=request, check=True)
    print(f"Built and launched {DIST / layout.shipped}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        check_licences(DIST, LAYOUTS[sys.platform])
        launch(Path(scratch), LAYOUTS[sys.platform])
