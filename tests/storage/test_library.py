import errno
import os

import pytest
from support import sheet

from tracker.dice.parser import parse_damage
from tracker.errors import InputError
from tracker.importers.reading import read_file
from tracker.model.traits import Trait
from tracker.rules.costs import PERCENTS, POINTS
from tracker.storage import library
from tracker.storage.library import Entry, Library


def test_the_bundled_creatures_use_every_tolerance_and_body_plan(home):
    shelf = Library(home)
    creatures = [entry.creature for entry in shelf.entries("creature")]
    forms = {*POINTS, *PERCENTS[Trait.DIFFUSE], *PERCENTS[Trait.INDEPENDENT_BODY_PARTS]}
    assert len(creatures) >= 25
    assert forms <= {trait for one in creatures for trait in one.traits}
    assert {one.body for one in creatures} == {entry.body for entry in shelf.entries("body")}
    assert all(parse_damage(attack.damage, one.st) for one in creatures for attack in one.attacks)
    assert sum(len(entry.armor.pieces) == 1 for entry in shelf.entries("armor")) >= 40


def test_a_replaced_entry_can_be_restored_and_a_bundled_one_is_only_copied(home):
    shelf, entry = Library(home), Entry(creature=sheet("Aardvark", hp=5))
    bundled = shelf.entries("creature")[0]
    shelf.put([entry, bundled.holding(bundled.creature.but(hp=999))])
    shelf.put([entry.holding(sheet("Aardvark", hp=6))])
    reopened = Library(home)
    assert [one.creature.hp for one in reopened.own] == [999, 6]
    assert [one.creature.hp for one in reopened.deleted()] == [5]
    assert bundled in reopened.entries("creature")


def test_an_export_imports_whole(home, tmp_path):
    entries = library.bundled_entries()
    library.export(tmp_path / "all.library", entries)
    again = read_file(tmp_path / "all.library").entries
    assert [one.content for one in again] == [one.content for one in entries]


def test_a_damaged_library_is_set_aside(home):
    home.mkdir()
    (home / "library.json").write_text(
        '{"format": "gurps-combat-tracker library", "version": 1, "entries": 3}'
    )
    shelf = Library(home)
    assert "entries: should be a list" in shelf.notice
    assert (shelf.own, len(list(home.glob("library.json.set-aside-*")))) == ([], 1)


def test_a_write_that_failed_is_made_when_it_is_tried_again(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shelf, entry = Library(home), Entry(creature=sheet())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(2):
            with pytest.raises(InputError, match="disk is full"):
                shelf.put([entry])
    shelf.put([entry])
    assert Library(home).own == [entry]
