"""The `combat-tracker` command."""

import argparse
import errno
import glob
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tracker import __version__
from tracker.errors import InputError

_COMMANDS = {
    "calc": "resolve hits: a JSON request per line in, a JSON result per line out",
    "odds": "the same requests as calc, without a roll: the exact chance of each outcome",
    "import": "read character sheets, and print what was found; nothing is stored",
    "play": "play quick-entry lines from standard input: hits, and commands that start with /",
    "show": "print the state of an encounter file, or of a campaign file's open page",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # For a file or a pipe, Windows would choose a code page that has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # We use none, and looking for them reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        if arguments and arguments[0] in _COMMANDS:
            status = _run_command(arguments[0], arguments[1:])
            # Here, where a closed pipe is caught, and not as Python exits.
            print(end="", flush=True)
            return status
        return _run_window(arguments)
    except InputError as error:
        _complain(str(error))
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        # The reader has gone, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 1


def _complain(message: str) -> None:
    if sys.platform == "win32" and sys.stderr is None:
        # Started from an icon, so there is no console to print on.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "GURPS Combat Tracker", 0)
    else:
        print(f"combat-tracker: {message}", file=sys.stderr)


def _expanded(path: Path) -> list[Path]:
    """The shells of Windows leave * and ? to the program. A bracket is only a bracket there."""
    matches = glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207 (it may be absolute)
    return [path] if str(path) in matches or not matches else sorted(map(Path, matches))


# Each branch imports what it needs, so that `--help` is instant and only the window loads Qt.
def _run_command(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"combat-tracker {name}", description=_COMMANDS[name])
    if name == "show":
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print JSON, not a table")
        options = parser.parse_args(arguments)
        from tracker.cli.show import show

        return show(options.file, options.json)
    if name == "play":
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help="start from this")
        parser.add_argument(
            "--save", type=Path, metavar="OUT", help="write the encounter, or a .campaign, here"
        )
        parser.add_argument("--json", action="store_true", help="print the state after each line")
        options = parser.parse_args(arguments)
        from tracker.cli.play import play

        return play(options.file, options.save, options.json)
    if name == "import":
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files or folders")
        parser.add_argument("--json", action="store_true", help="print a JSON line for each")
        options = parser.parse_args(arguments)
        from tracker.cli.import_sheets import import_sheets

        files = [file for given in options.files for file in _expanded(given)]
        return import_sheets(files, options.json)
    parser.parse_args(arguments)
    from tracker.cli import calc

    return calc.answer_lines(calc.odds if name == "odds" else calc.resolve)


def _run_window(arguments: Sequence[str]) -> int:
    commands = "\n".join(f"  {name:8}{purpose}" for name, purpose in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="combat-tracker",
        description="A combat tracker for GURPS game masters.",
        epilog=f"commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="an encounter or campaign"
    )
    source.add_argument("--example", action="store_true", help="open the example fight")
    parser.add_argument(
        "--screenshot", type=Path, metavar="OUT.png", help="save a picture of the window, and exit"
    )
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args(arguments)
    from tracker.cli.window import open_window

    return open_window(options.file, options.example, options.screenshot)
