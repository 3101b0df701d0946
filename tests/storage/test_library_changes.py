"""A large library, whose changes go into small files of their own."""

import errno
import json
import os
from pathlib import Path

import pytest
from format_samples import sample
from support import sheet
from tracker.storage.shelf_files import MANY_CHANGES, SMALL

from tracker.errors import InputError
from tracker.storage import bundled
from tracker.storage.library import Library, bundled_creatures
from tracker.storage.library_entries import Entry


def stocked(home, size=SMALL + 1):
    shelf = Library(home)
    shelf.put(Entry(creature=sheet(f"Orc {n}")) for n in range(size))
    return shelf


def changes(home):
    return sorted(home.glob("library-changes/*.json"))


def set_hp(shelf, hp, name="Orc 0"):
    entry = next(one for one in shelf.own if one.name == name)
    shelf.put([entry.holding(entry.creature.but(hp=hp))])


def everything(shelf):
    return shelf.own, shelf.deleted(), shelf.notice


@pytest.mark.parametrize(("size", "files"), [(SMALL, 0), (SMALL + 1, 1)])
def test_only_a_small_library_is_written_whole_for_one_change(home, size, files):
    shelf = stocked(home, size)
    before = (home / "library.json").read_bytes()
    set_hp(shelf, 77)
    assert (len(changes(home)), (home / "library.json").read_bytes() == before) == (files, files)
    assert all(len(json.loads(path.read_bytes())["entries"]) == 2 for path in changes(home))
    assert everything(Library(home)) == everything(shelf)


def test_what_is_deleted_for_good_stays_so(home):
    shelf = stocked(home, SMALL + 5)
    shelf.forget(shelf.own[:1])
    assert [one.name for one in Library(home).own] == [f"Orc {n}" for n in range(1, SMALL + 5)]


@pytest.mark.parametrize(("made", "left"), [(MANY_CHANGES - 1,) * 2, (MANY_CHANGES, 0)])
def test_opening_folds_many_changes_in(home, made, left):
    shelf = stocked(home)
    for hp in range(made):
        set_hp(shelf, 20 + hp)
    assert everything(Library(home)) == everything(shelf)
    assert len(changes(home)) == left
    # The copy that was running all along goes on from the folded file.
    set_hp(shelf, 5)
    assert (Library(home).own[-1].creature.hp, len(Library(home).deleted())) == (5, made + 1)


@pytest.mark.parametrize("survived", range(7))
def test_a_kill_at_any_step_of_folding_loses_nothing(home, monkeypatch, survived):
    shelf = stocked(home)
    for hp in (21, 22, 23):
        set_hp(shelf, hp)
    steps = []

    def mortal(real):
        def step(*arguments, **options):
            steps.append(real)
            if len(steps) > survived:
                raise SystemExit
            return real(*arguments, **options)

        return step

    everyone = [one.holding(one.creature.but(hp=99)) for one in (*shelf.own, *shelf.deleted())]
    with monkeypatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(Path, name, mortal(getattr(Path, name)))
        try:
            shelf.put(everyone)
        except SystemExit:
            assert survived < 6
    expected = [99] * (SMALL + 1) if survived else [10] * SMALL + [23]
    assert [one.creature.hp for one in Library(home).own] == expected
    assert {10, 21, 22} <= {one.creature.hp for one in Library(home).deleted()}


def test_a_failed_change_is_reported_kept_and_written_beside_another_copys(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shelf = stocked(home)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(InputError, match="disk is full"):
            set_hp(shelf, 21)
    assert (shelf.own[-1].creature.hp, shelf.is_at_risk, changes(home)) == (21, True, [])
    set_hp(Library(home), 22)
    shelf.retry()
    again = Library(home)
    assert (shelf.trouble, again.own[-1].creature.hp) == (None, 21)
    assert [one.creature.hp for one in again.deleted()] == [22, 10]


def test_a_damaged_change_is_reported_and_kept_and_the_others_count(home):
    shelf = stocked(home)
    set_hp(shelf, 21)
    set_hp(shelf, 22, "Orc 1")
    changes(home)[0].write_text("{")
    again = Library(home)
    assert ("damaged" in again.notice, len(again.own)) == (True, SMALL + 1)
    assert again.own[-1].creature.hp == 22
    assert [path.read_text() for path in home.glob("library-changes/*set-aside*")] == ["{"]


@pytest.mark.parametrize("written", [{}, {"id": "same"}])
def test_entries_without_ids_of_their_own_are_neither_lost_nor_doubled(home, written):
    stocked(home)
    document = json.loads((home / "library.json").read_bytes())
    document["entries"] = [{"creature": one["creature"]} | written for one in document["entries"]]
    (home / "library.json").write_text(json.dumps(document))
    set_hp(Library(home), 21, "Orc 3")
    assert sorted(one.creature.hp for one in Library(home).own) == [10] * SMALL + [21]


def test_a_large_library_of_version_1_opens_whole_and_takes_a_change(home):
    document = json.loads(sample(1, "library").read_bytes())
    first = document["entries"][0]
    document["entries"] = [first | {"id": str(n)} for n in range(SMALL + 1)]
    home.mkdir()
    (home / "library.json").write_text(json.dumps(document))
    Library(home).put([Entry(creature=sheet())])
    assert [one.name for one in Library(home).own] == ["Zoë"] * (SMALL + 1) + ["Orc"]


def test_a_newer_file_of_a_creature_keeps_its_tags(home):
    shelf = Library(home)
    shelf.put([Entry(id="a", creature=sheet(), tags=["crypt"])])
    shelf.put([Entry(id="a", creature=sheet(hp=30))])
    assert Library(home).own[0].tags == {"crypt"}


def test_every_tagged_name_is_a_bundled_creature():
    tagged = {name for names in bundled.data("creature_tags.json").values() for name in names}
    assert tagged == {one.name for one in bundled_creatures() if one.tags}
