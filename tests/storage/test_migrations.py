import errno
import json
import shutil
from datetime import datetime, timedelta

import pytest
from format_samples import VERSIONS, sample
from hypothesis import given
from hypothesis import strategies as st
from support import Game, command, damaged

from tracker.errors import InputError
from tracker.fight.history import History, correct
from tracker.storage import disk, encounter_file, journal
from tracker.storage.library import Library
from tracker.storage.migrations import to_version_2
from tracker.storage.migrations.chain import VERSION, migrated
from tracker.storage.settings import open_settings

NEWS = "saved by an earlier version"


def placed(kind, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(sample(1, kind), path)
    return path


def kept_copies(home):
    return [path.read_bytes() for path in home.glob("backups/*/version-1-*")]


def restarted(store, start):
    store.release()
    store = start()
    assert store.warning is None
    return store


@pytest.mark.parametrize("kind", ["encounter", "journal"])
def test_an_old_fight_is_played_on_undone_and_corrected_across_restarts(start, home, kind):
    if kind == "journal":
        placed(kind, home / "fights" / "old.journal")
    store = start()
    warning = store.warning or store.open(placed(kind, home / "old.encounter"))
    assert (NEWS in warning, store.is_write_due) == (True, True)
    game = Game()
    old = game.fight = store.fight
    store.record(game.add("Ogre").fight)
    unhurt = game.state
    hit = game.hit("Ogre", "9 cut")
    store.record(game.fight)
    store = restarted(store, start)
    assert store.fight == game.fight
    store.record(correct(store.fight, hit.id, None).fight)
    store = restarted(store, start)
    assert store.fight.state == unhurt
    history = History(store.fight)
    while history.undo_name:
        history.undo()
    assert history.fight == old
    assert kept_copies(home) == [sample(1, kind).read_bytes()]


def test_an_old_working_copy_that_is_only_looked_at_is_announced_once(start, home):
    placed("journal", home / "fights" / "old.journal")
    store = start()
    store.close()
    assert (NEWS in store.warning, start().warning) == (True, None)


def test_a_damaged_old_working_copy_starts_its_history_at_the_last_sound_line():
    lines = sample(1, "journal").read_bytes().split(b"\n")
    found = journal.read(b"\n".join([*lines[:4], b"{", *lines[4:6], b""]))
    assert [who.name for who in found.fight.checkpoint.combatants] == ["Zoë", "Troll"]
    assert (found.fight.checkpoint, found.lost_changes) == (found.fight.state, 3)


def test_saving_over_an_old_file_keeps_it_for_good(start, home, tmp_path):
    """As when a working copy of version 1 is saved to its own file, which was never opened."""
    store, path = start(), placed("encounter", tmp_path / "old.encounter")
    store.save(path, overwrite=True)
    for day in range(12):
        store.backups.keep(path, bytes([day]), datetime.now() + timedelta(days=day))
    assert json.loads(path.read_bytes())["version"] == VERSION
    assert kept_copies(home) == [sample(1, "encounter").read_bytes()]


def test_no_old_fight_is_written_over_until_it_is_copied(start, home, tmp_path, monkeypatch):
    def full(path, _):
        raise disk.DiskError("write", path, OSError(errno.ENOSPC, "No space left on device"))

    monkeypatch.setattr(disk, "write_once", full)
    working_copy = placed("journal", home / "fights" / "old.journal")
    store, path = start(), placed("encounter", tmp_path / "old.encounter")
    store.record(store.fight)
    assert "disk is full" in store.trouble
    with pytest.raises(InputError, match="disk is full"):
        store.save(path, overwrite=True)
    assert working_copy.read_bytes() == sample(1, "journal").read_bytes()
    assert path.read_bytes() == sample(1, "encounter").read_bytes()


def test_an_old_library_and_old_settings_are_copied_first(home):
    paths = [placed(kind, home / f"{kind}.json") for kind in ("library", "settings")]
    originals = [path.read_bytes() for path in paths]
    library = Library(home)
    library.forget(library.deleted())
    open_settings(home).update(lambda settings: settings.but(theme="light"))
    assert [json.loads(path.read_bytes())["version"] for path in paths] == [VERSION, VERSION]
    assert sorted(kept_copies(home)) == sorted(originals)


def test_show_writes_nothing(tmp_path):
    path = placed("encounter", tmp_path / "old.encounter")
    assert b"Troll" in command("show", path).stdout
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == sample(1, "encounter").read_bytes()


def test_the_step_to_version_2_reaches_every_record(monkeypatch):
    for name in ("piece", "sheet", "combatant", "roll", "log_entry", "switches"):
        monkeypatch.setattr(to_version_2, f"_{name}", lambda one, name=name: one | {"is": name})
    step = to_version_2.STEP

    def documents(mark):
        piece, switches = mark("piece"), mark("switches")
        sheet = mark("sheet") | {"armor": [piece], "as_read": mark("sheet") | {"armor": [piece]}}
        combatants = [mark("combatant") | {"sheet": sheet}]
        rolls, log = [mark("roll")], [mark("log_entry")]
        state = {"rules": switches, "combatants": combatants, "rolls": rolls}
        change = {"state": {"rules": switches}, "changed": combatants, "rolls": rolls, "log": log}
        return {
            "encounter": {"state": state, "checkpoint": state, "log": log},
            "change": change | {"kept_actions": 0},
            "library": {"entries": [{"creature": sheet}, {"armor": {"pieces": [piece]}}]},
            "settings": {"house_rules": switches},
        }

    raised = {kind: step[kind](one) for kind, one in documents(lambda _: {}).items()}
    assert raised == documents(lambda name: {"is": name})


def test_no_sound_record_is_passed_over_as_malformed(monkeypatch):
    monkeypatch.setattr(to_version_2, "_MALFORMED", ())
    assert journal.read(sample(1, "journal").read_bytes()).lost_changes == 0
    for kind in ("encounter", "library", "settings"):
        assert migrated(kind, 1, json.loads(sample(1, kind).read_bytes()))


def test_a_record_that_trips_a_migration_gets_the_usual_message(monkeypatch):
    real = to_version_2._combatant
    monkeypatch.setattr(to_version_2, "_combatant", lambda one: real(one | {"id": one["id"] + ""}))
    document = json.loads(sample(1, "encounter").read_bytes())
    document["state"]["combatants"][0]["id"] = 7
    with pytest.raises(InputError, match="“Troll” > id: should be text"):
        encounter_file.decode(json.dumps(document).encode())


@pytest.mark.parametrize("version", VERSIONS)
@given(data=st.data())
def test_any_damage_to_a_working_copy_is_refused_or_opens(version, data):
    lines = sample(version, "journal").read_bytes().splitlines()
    index = data.draw(st.integers(0, len(lines) - 1))
    lines[index] = json.dumps(damaged(json.loads(lines[index]), data)).encode()
    try:
        found = journal.read(b"\n".join([*lines[: index + 2], b""]))
    except InputError:
        assert index < 2
    else:
        assert found.lost_changes <= 2
