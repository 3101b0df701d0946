import json

import pytest
from format_samples import sample
from support import Game, sheet

from tracker.errors import InputError
from tracker.importers.reading import read_file
from tracker.model.sheet import MAX_PORTRAIT
from tracker.storage import encounter_file, journal, library
from tracker.storage.library import Library
from tracker.storage.library_entries import Entry

FACE, OTHER = "A" * MAX_PORTRAIT, "B" * 1000


def strings(sheets):
    return len({id(one.portrait) for one in sheets})


def test_an_encounter_holds_the_portrait_of_150_copies_once():
    game = Game()
    for name in ("Orc", "Imp", "Rat"):
        game.add(name, number=50, portrait=FACE)
    data = encounter_file.encode(game.add("Elf", portrait=OTHER).fight)
    assert (data.count(FACE.encode()), data.count(OTHER.encode())) == (1, 1)
    fight = encounter_file.decode(data)
    assert fight == game.fight
    sheets = [who.sheet for who in fight.state.combatants]
    assert strings(sheets + [done.action.sheet for done in fight.done]) == 2


def test_a_working_copy_holds_each_once_through_hits_restarts_and_rewrites(start, home):
    game = Game()
    for name, portrait in (("Orc", FACE), ("Elf", OTHER), ("Imp", FACE)):
        store = start()
        assert store.fight == game.fight
        game.fight = store.fight
        store.record(game.add(name, portrait=portrait).fight)
        for victim in game.names:
            game.hit(victim, "2 cr")
            store.record(game.fight)
        store.release()
    (path,) = home.glob("fights/*.journal")
    for _ in ("appended", "rewritten"):
        data = path.read_bytes()
        assert (data.count(FACE.encode()), data.count(OTHER.encode())) == (1, 1)
        store = start()
        assert store.fight == game.fight
        assert strings(who.sheet for who in store.fight.state.combatants) == 2
        store.close()


def test_a_portrait_that_a_rewrite_dropped_is_written_again(start, tmp_path):
    store, game = start(), Game()
    empty = game.fight
    store.record(game.add(portrait=OTHER).fight)
    store.record(empty)
    store.save(tmp_path / "empty.encounter")
    store.record(game.fight)
    store.release()
    assert start().fight == game.fight


def test_a_library_and_its_export_hold_each_once(home, tmp_path):
    entries = [Entry(creature=sheet(name, portrait=FACE)) for name in ("Orc", "Imp")]
    Library(home).put(entries)
    library.export(tmp_path / "two.library", entries)
    for path in (home / "library.json", tmp_path / "two.library"):
        assert path.read_bytes().count(FACE.encode()) == 1
    assert Library(home).own == entries
    assert strings(entry.creature for entry in Library(home).own) == 1
    imported = read_file(tmp_path / "two.library").entries
    assert [entry.creature.portrait for entry in imported] == [FACE, FACE]


def test_the_copies_in_a_file_of_version_1_share_one_string():
    old = b'"sheet":{'
    data = sample(1, "journal").read_bytes().replace(old, old + f'"portrait":"{OTHER}",'.encode())
    sheets = [who.sheet for who in journal.read(data).fight.state.combatants]
    assert (len(sheets) > 1, strings(sheets), sheets[0].portrait) == (True, 1, OTHER)


def test_a_missing_portrait_is_named_and_costs_a_library_no_entry(home):
    document = json.loads(encounter_file.encode(Game().add(portrait=OTHER).fight))
    with pytest.raises(InputError, match="“Orc” > portrait_id: the file holds no such portrait"):
        encounter_file.decode(json.dumps(document | {"portraits": {}}).encode())
    Library(home).put([Entry(creature=sheet(portrait=OTHER))])
    path = home / "library.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"portraits": {}}))
    shelf = Library(home)
    assert ([one.creature for one in shelf.own], "portrait_id" in shelf.notice) == ([sheet()], True)
