"""The current version of every kind of file, and the steps that lead to it."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from tracker.storage.migrations import to_version_2, to_version_3

VERSION = 3
Json = dict[str, Any]
# A working copy is a header and, once its lines are folded, an encounter.
Kind = Literal["encounter", "header", "library", "settings"]

# By the version that each step leads to.
STEPS: Mapping[int, Mapping[str, Callable[[Json], Json]]] = {
    2: to_version_2.STEP,
    3: to_version_3.STEP,
}


def migrated(kind: Kind, version: int, content: Json) -> Json:
    """Takes and gives a document without its `format` and `version`."""
    for target in range(version + 1, VERSION + 1):
        content = STEPS[target][kind](content)
    return content
