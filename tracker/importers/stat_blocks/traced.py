"""Text that remembers where each of its characters stood before it was tidied."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

# The place of a character that the original does not have.
NOWHERE = -1


@dataclass(frozen=True)
class Traced:
    text: str
    places: Sequence[int]

    def cut(self, start: int, end: int) -> "Traced":
        return Traced(self.text[start:end], self.places[start:end])

    def strip(self, characters: str) -> "Traced":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.cut(start, len(self.text.rstrip(characters)))

    def sub(self, pattern: str, new: "str | Callable[[re.Match[str]], str | Traced]") -> "Traced":
        parts, end = list[Traced](), 0
        for found in re.finditer(pattern, self.text):
            part = new if isinstance(new, str) else new(found)
            if isinstance(part, str):
                place = self.places[found.start()] if found[0] else NOWHERE
                part = Traced(part, [place] * len(part))
            parts += [self.cut(end, found.start()), part]
            end = found.end()
        return joined([*parts, self.cut(end, len(self.text))]) if parts else self


NOTHING = Traced("", ())


def joined(parts: Iterable[Traced | str]) -> Traced:
    texts, places = list[str](), list[int]()
    for part in parts:
        texts.append(part if isinstance(part, str) else part.text)
        places += [NOWHERE] * len(part) if isinstance(part, str) else part.places
    return Traced("".join(texts), places)
