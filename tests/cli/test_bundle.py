"""What the bundle is told to hold on each system, and the check of what it does hold."""

import runpy
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"
APP = "GURPS Combat Tracker.app"


def asked_of_pyinstaller(monkeypatch, system):
    tools = {name: MagicMock() for name in ("Analysis", "PYZ", "EXE", "COLLECT", "BUNDLE")}
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PyInstaller.utils.hooks", MagicMock())
        patch.setattr(sys, "platform", system)
        exec((PACKAGING / "bundle.spec").read_text("utf-8"), dict(tools))
    return {name: [call.kwargs for call in tool.call_args_list] for name, tool in tools.items()}


def test_windows_gets_a_program_with_a_console_and_one_without(monkeypatch):
    programs = asked_of_pyinstaller(monkeypatch, "win32")["EXE"]
    consoles = {one["name"]: one["console"] for one in programs}
    assert consoles == {"combat-tracker": True, "GURPS Combat Tracker": False}


def test_the_app_holds_the_licence_and_owns_encounter_files(monkeypatch):
    asked = asked_of_pyinstaller(monkeypatch, "darwin")
    assert ("LICENSE", ".") in asked["Analysis"][0]["datas"]
    (app,) = asked["BUNDLE"]
    (declared,) = app["info_plist"]["UTExportedTypeDeclarations"]
    (opened,) = app["info_plist"]["CFBundleDocumentTypes"]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["encounter"]}
    assert (app["name"], opened["LSItemContentTypes"]) == (APP, [declared["UTTypeIdentifier"]])


@pytest.mark.parametrize(
    ("system", "folder", "unwanted"),
    [
        ("linux", "combat-tracker", "libQt6Charts.so.6"),
        ("win32", "combat-tracker", "Qt6VirtualKeyboard.dll"),
        ("darwin", f"{APP}/Contents/Resources", "QtCharts.framework"),
    ],
)
def test_the_check_wants_our_licence_and_nothing_under_the_gpl(tmp_path, system, folder, unwanted):
    bundle = runpy.run_path(str(PACKAGING / "bundle.py"))
    check, layout = bundle["check_licences"], bundle["LAYOUTS"][system]
    (tmp_path / folder).mkdir(parents=True)
    with pytest.raises(SystemExit, match="LICENSE is missing"):
        check(tmp_path, layout)
    (tmp_path / folder / "LICENSE").touch()
    check(tmp_path, layout)
    (tmp_path / folder / unwanted).touch()
    with pytest.raises(SystemExit, match=unwanted):
        check(tmp_path, layout)
