# What PyInstaller builds. bundle.py runs it in a folder with start.py, icon.png and LICENSE.
import sys

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from tracker import __version__

NAME, TITLE = "combat-tracker", "GURPS Combat Tracker"
IDENTIFIER = "org.gurps-combat-tracker.app"
ENCOUNTER = "org.gurps-combat-tracker.encounter"

found = Analysis(
    ["start.py"],
    pathex=["site"],
    hiddenimports=collect_submodules("tracker"),
    # As data, the licence is inside the macOS app before that is sealed.
    datas=[*collect_data_files("tracker.resources"), ("LICENSE", ".")],
    # pydantic's optional plug-ins would pull in the development tools.
    excludes=["mypy", "hypothesis", "rich", "setuptools"],
)
modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules, found.scripts, exclude_binaries=True, name=name, console=console, icon="icon.png"
    )


programs = [program(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A program there either always has a console or never has, so the icon gets its own.
    programs.append(program(TITLE, console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name=NAME)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon="icon.png",
        bundle_identifier=IDENTIFIER,
        version=__version__,
        info_plist={
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "GURPS encounter",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [ENCOUNTER],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": ENCOUNTER,
                    "UTTypeDescription": "GURPS encounter",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["encounter"]},
                }
            ],
        },
    )
