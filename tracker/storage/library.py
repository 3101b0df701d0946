"""Creatures, armor, body plans and effects: those bundled, and the GM's own in a file apart."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, Literal, Self

from pydantic import Field, model_validator

from tracker.dice import rolling
from tracker.model.armor import ArmorPiece
from tracker.model.base import Frozen, Name, Score
from tracker.model.body import BodyPlan
from tracker.model.effect import Effect
from tracker.model.sheet import Sheet
from tracker.storage import bundled, disk, documents
from tracker.storage.migrations.chain import migrated
from tracker.storage.salvage import sound_parts
from tracker.storage.user_file import UserFile

SUFFIX = ".library"
_KIND: Final = "library"
_BUNDLED = "bundled "
Kind = Literal["creature", "armor", "body", "effect"]


class Outfit(Frozen):
    """One piece of armor, or a set of them."""

    name: Name
    pieces: tuple[ArmorPiece, ...] = Field(min_length=1)


class Entry(Frozen):
    id: str = Field(default_factory=lambda: rolling.new_seed())
    creature: Sheet | None = None
    armor: Outfit | None = None
    body: BodyPlan | None = None
    effect: Effect | None = None
    hp_lost: Score = 0
    fp_lost: Score = 0
    deleted: bool = False

    @model_validator(mode="after")
    def _holds_one_thing(self) -> Self:
        if [self.creature, self.armor, self.body, self.effect].count(None) != 3:
            raise ValueError("an entry holds one of creature, armor, body and effect")
        return self

    @property
    def kind(self) -> Kind:
        if self.effect:
            return "effect"
        return "creature" if self.creature else "armor" if self.armor else "body"

    @property
    def content(self) -> Sheet | Outfit | BodyPlan | Effect:
        found = self.creature or self.armor or self.body or self.effect
        assert found
        return found

    @property
    def name(self) -> str:
        return self.content.name

    @property
    def is_bundled(self) -> bool:
        return self.id.startswith(_BUNDLED)

    def holding(self, content: Sheet | Outfit | BodyPlan | Effect) -> "Entry":
        return self.but(**{self.kind: content})

    def as_new(self) -> "Entry":
        return self.but(id=rolling.new_seed(), deleted=False)


class Shelf(Frozen):
    entries: tuple[Entry, ...] = ()


class Library:
    def __init__(self, folder: Path, after_change: Callable[[], None] = lambda: None) -> None:
        self._file = UserFile(folder / "library.json", _KIND, Shelf())
        self._after_change = after_change
        # As it was last saved somewhere else.
        self._rescued: Shelf | None = None

    @property
    def trouble(self) -> str | None:
        """Why a change is not on disk, if one is not."""
        return self._file.trouble

    @property
    def is_at_risk(self) -> bool:
        return bool(self.trouble) and self._file.value != self._rescued

    @property
    def notice(self) -> str | None:
        return self._file.notice

    @property
    def own(self) -> list[Entry]:
        return [entry for entry in self._file.value.entries if not entry.deleted]

    def entries(self, kind: Kind) -> list[Entry]:
        # Another running copy may have added some.
        self._file.refresh()
        found = (entry for entry in (*self.own, *bundled_entries()) if entry.kind == kind)
        return sorted(found, key=lambda entry: entry.name.casefold())

    def effects(self) -> tuple[Effect, ...]:
        self._file.refresh()
        return tuple(entry.effect for entry in self.own if entry.effect)

    def keep_effect(self, effect: Effect) -> None:
        """In place of any of the same name."""
        same = (one for one in self.entries("effect") if one.name.lower() == effect.name.lower())
        self.put([next(same, Entry(effect=effect)).holding(effect)])

    def deleted(self) -> list[Entry]:
        """The latest first."""
        return [entry for entry in reversed(self._file.value.entries) if entry.deleted]

    def put(self, entries: Iterable[Entry]) -> None:
        """Add or replace. What is replaced can be restored, and a bundled entry is copied."""
        incoming = [entry.as_new() if entry.is_bundled else entry for entry in entries]

        def change(shelf: Shelf) -> Shelf:
            kept = {entry.id: entry for entry in shelf.entries}
            for entry in incoming:
                old = kept.pop(entry.id, None)
                if old and old.content != entry.content:
                    earlier = old.as_new().but(deleted=True)
                    kept[earlier.id] = earlier
                kept[entry.id] = entry
            return Shelf(entries=tuple(kept.values()))

        self._update(change)

    def forget(self, entries: Sequence[Entry]) -> None:
        ids = {entry.id for entry in entries}
        self._update(
            lambda shelf: Shelf(entries=tuple(one for one in shelf.entries if one.id not in ids))
        )

    def retry(self) -> None:
        self._file.retry()

    def rescue(self, path: Path) -> None:
        """Write the GM's own entries to a file that can be imported."""
        export(path, self.own)
        self._rescued = self._file.value

    def _update(self, change: Callable[[Shelf], Shelf]) -> None:
        try:
            self._file.update(change)
        finally:
            self._after_change()


@cache
def bundled_entries() -> tuple[Entry, ...]:
    pieces = {piece["name"]: ArmorPiece(**piece) for piece in bundled.data("armor.json")}

    def dressed(names_or_pieces: list[Any]) -> list[Any]:
        return [pieces[one] if isinstance(one, str) else one for one in names_or_pieces]

    contents: list[dict[str, Any]] = [
        *({"armor": Outfit(name=name, pieces=(piece,))} for name, piece in pieces.items()),
        *(
            {"armor": {"name": name, "pieces": dressed(outfit)}}
            for name, outfit in bundled.data("outfits.json").items()
        ),
        *(
            {"creature": sheet | {"armor": dressed(sheet.get("armor", []))}}
            for sheet in bundled.data("creatures.json")
        ),
        *({"body": bundled.body_plan(name)} for name in bundled.names_in("bodies")),
    ]
    return tuple(Entry(id=f"{_BUNDLED}{index}", **one) for index, one in enumerate(contents))


def export(path: Path, entries: Iterable[Entry]) -> None:
    shelf = Shelf(entries=tuple(entry.as_new() for entry in entries))
    disk.write_whole(path, documents.encode(_KIND, shelf))


def exported_entries(document: dict[str, Any]) -> tuple[list[Entry], str | None]:
    """The sound entries, and the cause if anything else was left out."""
    shelf, fault = sound_parts(Shelf, migrated(_KIND, *documents.unstamped(_KIND, document)))
    return [entry.as_new() for entry in shelf.entries if not entry.deleted], fault
