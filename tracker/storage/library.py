"""Creatures, armor, weapons, body plans and effects: those bundled, and the GM's own apart."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final

from tracker.model.armor import ArmorPiece
from tracker.model.attack import Attack
from tracker.model.effect import Effect
from tracker.model.weapon import ListedMode, defaults_in, mode_name
from tracker.model.weapon_words import read_mode
from tracker.storage import bundled, disk, documents
from tracker.storage.library_entries import BUNDLED, Entry, Kind, Outfit, Shelf
from tracker.storage.migrations.chain import migrated
from tracker.storage.salvage import sound_parts
from tracker.storage.sheet_input import sheet_fields
from tracker.storage.shelf_files import Plan, ShelfFiles

SUFFIX = ".library"
_KIND: Final = "library"


class Library:
    def __init__(self, folder: Path, after_change: Callable[[], None] = lambda: None) -> None:
        self._file = ShelfFiles(folder, Shelf())
        self._after_change = after_change
        # As it was last saved somewhere else.
        self._rescued: list[Entry] | None = None

    @property
    def trouble(self) -> str | None:
        """Why a change is not on disk, if one is not."""
        return self._file.trouble

    @property
    def is_at_risk(self) -> bool:
        return bool(self.trouble) and self.own != self._rescued

    @property
    def notice(self) -> str | None:
        return self._file.notice

    @property
    def own(self) -> list[Entry]:
        return [entry for entry in self._file.entries.values() if not entry.deleted]

    def entries(self, kind: Kind) -> list[Entry]:
        # Another running copy may have added some.
        self._file.refresh()
        found = (entry for entry in (*self.own, *bundled_entries()) if getattr(entry, kind))
        return sorted(found, key=lambda entry: getattr(entry, kind).name.casefold())

    def effects(self) -> tuple[Effect, ...]:
        self._file.refresh()
        return tuple(entry.effect for entry in self.own if entry.effect)

    def keep_effect(self, effect: Effect) -> None:
        """In place of any of the same name."""
        same = (one for one in self.entries("effect") if one.name.lower() == effect.name.lower())
        self.put([next(same, Entry(effect=effect)).holding(effect)])

    def deleted(self) -> list[Entry]:
        """The latest first."""
        return [entry for entry in reversed(self._file.entries.values()) if entry.deleted]

    def put(self, entries: Iterable[Entry], keep_tags: bool = True) -> None:
        """Add or replace. What is replaced can be restored, and a bundled entry is copied."""
        incoming = [entry.as_new() if entry.is_bundled else entry for entry in entries]

        def change(known: Mapping[str, Entry]) -> Shelf:
            changed: dict[str, Entry] = {}
            for entry in incoming:
                old = changed.pop(entry.id, None) or known.get(entry.id)
                if old and old.content != entry.content:
                    earlier = old.as_new().but(deleted=True)
                    changed[earlier.id] = earlier
                # A newer file of a creature knows nothing of the GM's tags.
                tags = entry.tags | old.tags if old and keep_tags else entry.tags
                changed[entry.id] = entry.but(tags=tags)
            return Shelf(entries=tuple(changed.values()))

        if incoming:
            self._update(change)

    def forget(self, entries: Sequence[Entry]) -> None:
        self._update(lambda _: Shelf(forgotten=tuple(entry.id for entry in entries)))

    def retry(self) -> None:
        self._file.retry()

    def rescue(self, path: Path) -> None:
        """Write the GM's own entries to a file that can be imported."""
        export(path, self.own)
        self._rescued = self.own

    def _update(self, change: Plan) -> None:
        try:
            self._file.update(change)
        finally:
            self._after_change()


@cache
def bundled_entries() -> tuple[Entry, ...]:
    pieces = {piece["name"]: ArmorPiece(**piece) for piece in bundled.data("armor.json")}

    def dressed(names_or_pieces: list[Any]) -> list[Any]:
        return [pieces[one] if isinstance(one, str) else one for one in names_or_pieces]

    tags = bundled.data("creature_tags.json")
    contents: list[dict[str, Any]] = [
        *({"armor": Outfit(name=name, pieces=(piece,))} for name, piece in pieces.items()),
        *(
            {"armor": {"name": name, "pieces": dressed(outfit)}}
            for name, outfit in bundled.data("outfits.json").items()
        ),
        *(
            {
                "creature": sheet_fields(sheet) | {"armor": dressed(sheet.get("armor", []))},
                "tags": [tag for tag, names in tags.items() if sheet["name"] in names],
            }
            for sheet in bundled.data("creatures.json")
        ),
        *({"body": bundled.body_plan(name)} for name in bundled.names_in("bodies")),
        *_bundled_weapons(),
    ]
    return tuple(Entry(id=f"{BUNDLED}{index}", **one) for index, one in enumerate(contents))


def _bundled_weapons() -> Iterator[dict[str, Any]]:
    data = bundled.data("weapons.json")

    def listed(weapon: str, mode: dict[str, Any]) -> ListedMode:
        skill, parry = mode.pop("skill"), mode.pop("parry", "")
        mode |= {"name": mode_name(weapon, mode.pop("mode", "")), "ranged": "range" in mode}
        return ListedMode(
            attack=Attack(**read_mode(mode, held=True, own_skill=skill)),
            defaults=defaults_in(f"{skill}, {data['defaults'][skill]}"),
            parry=parry,
        )

    for tag, weapons in data["weapons"].items():
        for name, modes in weapons.items():
            weapon = {"name": name, "modes": [listed(name, mode) for mode in modes]}
            yield {"weapon": weapon, "tags": [tag]}


def bundled_creatures() -> list[Entry]:
    return [entry for entry in bundled_entries() if entry.creature]


def export(path: Path, entries: Iterable[Entry]) -> None:
    shelf = Shelf(entries=tuple(entry.as_new() for entry in entries))
    disk.write_whole(path, documents.encode(_KIND, shelf))


def exported_entries(document: dict[str, Any]) -> tuple[list[Entry], str | None]:
    """The sound entries, and the cause if anything else was left out."""
    shelf, fault = sound_parts(Shelf, migrated(_KIND, *documents.unstamped(_KIND, document)))
    return [entry.as_new() for entry in shelf.entries if not entry.deleted], fault
