"""Tables that a spreadsheet has saved with commas or semicolons between the cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import dropwhile

# Where semicolons part the cells, a Speed of 5.75 is written 5,75.
_DECIMAL_COMMA = re.compile(r"(\d+),(00?|25|50?|75)")


def with_tabs(text: str) -> Iterator[str]:
    """The text as copied rows would have it, for each separator that it may use."""
    for separator in ",;":
        lines = io.StringIO(text, newline="")
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        # Prose has commas too, but not as many in every line. A title may stand above the table.
        table = [row for row in dropwhile(_is_a_title, rows) if any(row)]
        if len({len(row) for row in table}) == 1:
            yield "\n".join("\t".join(map(_cell, row)) for row in table)


def _is_a_title(row: list[str]) -> bool:
    return len(row) < 3


def _cell(text: str) -> str:
    figure = _DECIMAL_COMMA.fullmatch(text)
    return f"{figure[1]}.{figure[2]}" if figure else " ".join(text.replace("|", " ").split())
