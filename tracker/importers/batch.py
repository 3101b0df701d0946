"""One thing found in a file, on its way into the library and the fight."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tracker.errors import InputError
from tracker.fight.roster import Add, EditSheet, ImportSheets
from tracker.importers.findings import Finding, Imported
from tracker.importers.merge import is_same_character, likeliest, merged, updates_for
from tracker.importers.reading import DAMAGED_PART, read_file
from tracker.importers.stat_blocks.blocks import StatBlock, as_imported
from tracker.importers.stat_blocks.files import stat_blocks_in
from tracker.model.combatant import Side
from tracker.model.encounter import Encounter
from tracker.model.sheet import Sheet
from tracker.storage.library import bundled_entries
from tracker.storage.library_entries import Entry


@dataclass
class Item:
    file: Path
    # As it was read. None for a file that could not be, whose one finding is the cause.
    found: Entry | None
    findings: Sequence[Finding]
    # An earlier import of the same name, and the library entry that holds it.
    namesake: Sheet | None = None
    known_id: str | None = None
    is_update: bool = False
    corrected: Entry | None = None
    left_out: bool = False
    # The stat block that it was read from, and how many of it are to join the fight.
    block: StatBlock | None = None
    number: int = 1

    @property
    def entry(self) -> Entry | None:
        """What importing would store."""
        if self.corrected or not self.found:
            return self.corrected
        entry, sheet = self.found, self.found.creature
        if not self.is_update:
            is_twin = sheet and self.namesake and is_same_character(self.namesake, sheet)
            return entry.holding(sheet.but(source=entry.id)) if sheet and is_twin else entry
        if sheet and self.namesake and self.known_id:
            entry = entry.holding(merged(self.namesake, sheet))
        return entry.but(id=self.known_id or entry.id)


def items_in(path: Path, own: Sequence[Entry], encounter: Encounter) -> list[Item]:
    try:
        if blocks := stat_blocks_in(path):
            return items_of_blocks(path, blocks, own, encounter)
        return _items(path, read_file(path), own, encounter)
    except InputError as error:
        return [Item(path, None, [Finding("skipped", str(error))])]


def items_of_blocks(
    path: Path, blocks: Sequence[StatBlock], own: Sequence[Entry], encounter: Encounter
) -> list[Item]:
    return [
        replace(item, block=block)
        for block in blocks
        for item in _items(path, as_imported([block]), own, encounter)
    ]


def _items(
    path: Path, imported: Imported, own: Sequence[Entry], encounter: Encounter
) -> list[Item]:
    entries, findings = imported
    items = [Item(path, None, [one]) for one in findings if one.text.startswith(DAMAGED_PART)]
    by_name = defaultdict(list)
    for one in (*own, *bundled_entries()):
        by_name[one.name].append(one)
    for entry in entries:
        name = entry.armor.pieces[0].name if entry.armor else entry.name
        about_it = [one for one in findings if one.text.partition(":")[0] == name]
        item = Item(path, entry, about_it if entries[1:] else findings)
        namesakes = [one for one in by_name[entry.name] if one.kind == entry.kind]
        twin = next((one for one in namesakes if one.content == entry.content), None)
        if twin and twin.is_bundled:
            item.left_out = True
            item.findings = [Finding("skipped", "It comes with the program already")]
        elif twin:
            item.namesake, item.known_id, item.is_update = twin.creature, twin.id, True
        elif entry.creature:
            known = [one.creature for one in own if one.creature]
            namesake = likeliest(
                entry.creature, [*known, *(who.sheet for who in encounter.combatants)]
            )
            item.namesake = namesake
            item.is_update = namesake is not None and is_same_character(namesake, entry.creature)
            item.known_id = next(
                (one.id for one in own if namesake and one.creature is namesake), None
            )
        items.append(item)
    return items


def into_the_fight(items: Sequence[Item], encounter: Encounter, side: Side | None) -> ImportSheets:
    """Update those who are there already; with a side, the others join it."""
    edits: list[EditSheet] = []
    adds = []
    for item in items:
        if (entry := item.entry) and (sheet := entry.creature):
            known = item.namesake if item.is_update else None
            updates = updates_for(encounter, known, sheet) if known else []
            edits += updates
            if side and item.block:
                # A stat block is a kind of foe, so more of them can always join.
                adds += [Add(sheet=sheet, side=side, number=item.number)] if item.number else []
            elif side and not updates:
                adds.append(
                    Add(sheet=sheet, side=side, hp_lost=entry.hp_lost, fp_lost=entry.fp_lost)
                )
    return ImportSheets(edits=tuple(edits), adds=tuple(adds))
