"""Builds the one-folder program for this system into dist/, and launches it as a check."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).resolve().parent.parent
NAME = "combat-tracker"
FOLDER = ROOT / "dist" / NAME
# These parts of Qt are under the GPL alone, and must not be shipped with an MIT program.
GPL_ONLY = ("virtualkeyboard", "qt6charts", "qt6graphs", "qt6datavis")
BY_SYSTEM = {
    # The subcommands need a console, which is hidden when the program is started by its icon.
    "win32": ["--hide-console=hide-early"],
    "darwin": ["--windowed"],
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
    options = [
        f"--name={NAME}",
        f"--distpath={FOLDER.parent}",
        "--icon=icon.png",
        "--onedir",
        "--noconfirm",
        "--log-level=WARN",
        f"--paths={site}",
        "--collect-submodules=tracker",
        "--collect-data=tracker.resources",
        # pydantic's optional plug-ins would pull in the development tools.
        *(f"--exclude-module={name}" for name in ("mypy", "hypothesis", "rich", "setuptools")),
        *BY_SYSTEM.get(sys.platform, []),
    ]
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-m", "PyInstaller", *options, "start.py"]
    subprocess.run(command, cwd=work, env=environment, check=True)
    shutil.copy(ROOT / "LICENSE", FOLDER)
    if sys.platform == "linux":
        shutil.copytree(ROOT / "packaging" / "linux", FOLDER, dirs_exist_ok=True)
        shutil.copy(work / "icon.png", FOLDER / "gurps-combat-tracker.png")


def check(work: Path) -> None:
    names = [path.name.lower() for path in FOLDER.rglob("*")]
    if unwanted := [name for name in names if any(part in name for part in GPL_ONLY)]:
        sys.exit(f"The folder holds {unwanted[0]}. Build with PySide6-Essentials alone.")
    environment = os.environ | {"COMBAT_TRACKER_HOME": str(work), "QT_QPA_PLATFORM": "offscreen"}
    program = str(FOLDER / NAME)
    subprocess.run(
        [program, "--example", "--screenshot", str(work / "window.png")],
        env=environment,
        check=True,
    )
    subprocess.run([program, "odds"], input=b'{"hit": {"damage": "1d cr"}}', check=True)
    print(f"Built and launched {program}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        check(Path(scratch))
