"""The log's lines gathered into entries, the latest first, of which an exchange can be opened."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tracker.describe.exchange import joined_briefs
from tracker.model.encounter import LogEntry


class LogRow(NamedTuple):
    # All but a line of its own and a summary lie inside an opened exchange.
    kind: Literal["line", "summary", "part", "step", "offer"]
    text: str
    # What it stands for.
    lines: Sequence[LogEntry]


class LogRows:
    """Following a change costs only as much as the lines that changed."""

    def __init__(self) -> None:
        self.log: Sequence[LogEntry] = ()
        # The oldest first, each where its first line fell.
        self._entries: list[list[LogEntry]] = []
        self._places: dict[str, int] = {}
        self._opened: dict[str, list[LogRow]] = {}

    def __len__(self) -> int:
        return len(self._entries) + sum(map(len, self._opened.values()))

    def __getitem__(self, row: int) -> LogRow:
        for exchange in sorted(self._opened, key=self._places.__getitem__, reverse=True):
            inside, parts = row - self._from_the_top(exchange) - 1, self._opened[exchange]
            if inside < 0:
                break
            if inside < len(parts):
                return parts[inside]
            row -= len(parts)
        lines = self._entries[-1 - row]
        if lines[0].exchange:
            return LogRow("summary", joined_briefs(lines), tuple(lines))
        return LogRow("line", lines[0].text, lines)

    def follow(self, log: Sequence[LogEntry]) -> None:
        # A log is only cut back and added to, so two that share a line share all before it.
        kept = min(len(log), len(self.log))
        while kept and log[kept - 1] is not self.log[kept - 1]:
            kept -= 1
        for line in reversed(self.log[kept:]):
            self._drop(line)
        for line in log[kept:]:
            self._add(line)
        self.log = log
        self._opened = {one: self._parts(one) for one in self._opened if one in self._places}

    def is_open(self, exchange: str) -> bool:
        return exchange in self._opened

    def set_open(self, exchange: str, is_open: bool) -> None:
        if is_open:
            self._opened[exchange] = self._parts(exchange)
        else:
            self._opened.pop(exchange, None)

    def row_of(self, action_id: str | None) -> int:
        """The first row of what an action began, or else the top."""
        place = self._places.get(action_id or "")
        if place is None:
            places = (n for n, lines in enumerate(self._entries) if lines[0].action == action_id)
            place = next(places, len(self._entries) - 1)
        above = (parts for one, parts in self._opened.items() if self._places[one] > place)
        return len(self._entries) - 1 - place + sum(map(len, above))

    def row_of_latest_exchange(self) -> int | None:
        return self.row_of(next(reversed(self._places))) if self._places else None

    def _from_the_top(self, exchange: str) -> int:
        return len(self._entries) - 1 - self._places[exchange]

    def _add(self, line: LogEntry) -> None:
        if line.exchange and line.exchange in self._places:
            self._entries[self._places[line.exchange]].append(line)
            return
        if line.exchange:
            self._places[line.exchange] = len(self._entries)
        self._entries.append([line])

    def _drop(self, line: LogEntry) -> None:
        lines = self._entries[self._places[line.exchange] if line.exchange else -1]
        lines.pop()
        if not lines:
            self._entries.pop()
            self._places.pop(line.exchange or "", None)

    def _parts(self, exchange: str) -> list[LogRow]:
        parts = []
        for line in self._entries[self._places[exchange]]:
            parts.append(LogRow("part", line.text, [line]))
            parts += [LogRow("step", step, [line]) for step in line.steps]
            if line.offer:
                parts.append(LogRow("offer", f"Put “{line.offer}” in the line", [line]))
        return parts
