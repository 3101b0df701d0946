import errno
import os
import shutil
import sys
from datetime import datetime, timedelta

import pytest
from support import Game
from tracker.storage.fight_store import ChangedOutsideError, FightStore

from tracker.errors import InputError
from tracker.storage import encounter_file
from tracker.storage.backups import Backups
from tracker.storage.encounter_file import DamagedFileError


def crash(store):
    store.release()


def play(store, *names):
    game = Game()
    game.fight = store.fight
    for name in names:
        store.record(game.add(name).fight)
    return game.fight


def journal_of(home):
    return next((home / "fights").glob("*.journal"))


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("end", [crash, FightStore.close])
def test_opens_as_it_was_left(start, end):
    store = start()
    fight = play(store, "Orc", "Troll")
    end(store)
    assert start().fight == fight


def test_half_a_last_line_is_dropped_and_play_goes_on(start, home):
    store = start()
    fight = play(store, "Orc", "Troll")
    crash(store)
    with journal_of(home).open("ab") as file:
        file.write(b'{"state": {"rou')
    store = start()
    assert (store.fight, store.warning) == (fight, None)
    fight = play(store, "Ogre")
    crash(store)
    assert start().fight == fight


def test_damage_in_the_middle_keeps_what_came_before_and_the_file(start, home):
    store = start()
    fight = play(store, "Orc")
    play(store, "Troll", "Ogre")
    crash(store)
    lines = journal_of(home).read_bytes().split(b"\n")
    journal_of(home).write_bytes(b"\n".join([*lines[:2], b"\0\0", *lines[3:]]))
    store = start()
    assert store.fight == fight
    assert "without its last 2 changes" in store.warning
    assert list((home / "fights").glob("*.set-aside-*"))


def test_playing_never_touches_the_gms_file_and_unsaved_fights_are_kept(start, tmp_path):
    store, path = start(), tmp_path / "Höhle 洞.encounter"
    prepared = play(store, "Orc")
    store.save(path)
    running = play(store, "Troll")
    store.open(path)
    assert store.fight == prepared
    (listing,) = store.other_fights()
    store.resume(listing.path)
    assert (store.fight, store.file, store.other_fights()) == (running, path, [])


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "no permission")],
)
def test_a_failing_disk_keeps_the_old_file_and_the_fight(
    start, tmp_path, monkeypatch, number, cause
):
    store, path = start(), tmp_path / "fight.encounter"
    saved = play(store, "Orc")
    store.save(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(number))
        fight = play(store, "Troll")
        assert cause in store.trouble
        with pytest.raises(InputError, match=cause):
            store.save(path)
        with pytest.raises(InputError, match="Save As first"):
            store.begin(store.blank_fight())
    assert encounter_file.read(path)[0] == saved
    assert sorted(one.name for one in tmp_path.iterdir()) == ["fight.encounter", "home"]
    store.record(store.fight)
    crash(store)
    assert (store.trouble, start().fight) == (None, fight)


@pytest.mark.skipif(sys.platform == "win32", reason="an open lock keeps its folder there")
def test_a_vanished_drive(start, home, tmp_path):
    store, drive = start(), tmp_path / "drive"
    drive.mkdir()
    play(store, "Orc")
    store.save(drive / "fight.encounter")
    shutil.rmtree(drive)
    shutil.rmtree(home)
    fight = play(store, "Troll")
    with pytest.raises(InputError, match="drive is not there"):
        store.save(store.file)
    crash(store)
    assert start().fight == fight


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_saving_keeps_a_link_and_the_files_mode(start, tmp_path):
    store, real, link = start(), tmp_path / "real.encounter", tmp_path / "link.encounter"
    store.save(real)
    real.chmod(0o640)
    link.symlink_to(real)
    store.open(link)
    fight = play(store, "Orc")
    store.save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert encounter_file.read(real)[0] == fight


def test_a_file_changed_from_outside_is_not_overwritten_unasked(start, tmp_path):
    store, path = start(), tmp_path / "fight.encounter"
    store.save(path)
    path.write_text("someone else's")
    with pytest.raises(ChangedOutsideError):
        store.save(path)
    assert path.read_text() == "someone else's"
    store.save(path, overwrite=True)
    assert b"someone else's" in [backup.path.read_bytes() for backup in store.backups.of(path)]


def test_a_second_copy_leaves_the_first_ones_fight_alone(start):
    first = start()
    fight = play(first, "Orc")
    second = start()
    assert "another window" in second.warning
    with pytest.raises(InputError, match="another window"):
        second.resume(second.other_fights()[0].path)
    second.close()
    crash(first)
    assert start().fight == fight


def test_a_damaged_file_has_a_backup(start, tmp_path):
    store, path = start(), tmp_path / "fight.encounter"
    fight = play(store, "Orc")
    store.save(path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(DamagedFileError):
        store.open(path)
    assert store.fight == fight == encounter_file.read(store.backups.of(path)[0].path)[0]


def test_backups_thin_out_to_the_latest_and_one_a_day(tmp_path):
    backups, original = Backups(tmp_path), tmp_path / "fight.encounter"
    for day in range(8):
        for hour in range(8):
            when = datetime(2030, 1, 1) + timedelta(days=day, hours=hour)
            backups.keep(original, f"{day} {hour}".encode(), when)
    kept = [backup.path.read_text() for backup in backups.of(original)]
    assert kept == ["7 7", "7 6", "7 5", "7 4", "7 3", "6 7", "5 7", "4 7", "3 7"]


def test_damaged_settings_are_set_aside(start, home):
    home.mkdir()
    (home / "settings.json").write_text("{oops")
    store = start()
    store.settings.update(lambda settings: settings.but(gm_rolls=True))
    assert "damaged" in store.settings.notice
    assert [path.read_text() for path in home.glob("settings.json.set-aside-*")] == ["{oops"]


def test_newer_settings_are_left_untouched(start, home):
    home.mkdir()
    newer = '{"format": "gurps-combat-tracker settings", "version": 99}'
    (home / "settings.json").write_text(newer)
    with pytest.raises(InputError, match="newer version"):
        start().settings.update(lambda settings: settings.but(gm_rolls=True))
    assert (home / "settings.json").read_text() == newer


def test_two_copies_keep_each_others_settings(start):
    first, second = start(), start()
    first.settings.update(lambda settings: settings.but(gm_rolls=True))
    second.settings.update(lambda settings: settings.but(theme="dark"))
    settings = start().settings.value
    assert (settings.gm_rolls, settings.theme) == (True, "dark")


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be mere bytes")
def test_a_name_that_is_not_text_is_refused_and_autosave_goes_on(start, tmp_path):
    store = start()
    with pytest.raises(InputError, match="rename it"):
        store.save(tmp_path / os.fsdecode(b"caf\xe9.encounter"))
    fight = play(store, "Orc")
    crash(store)
    assert start().fight == fight


def test_a_fault_while_saving_never_shows_as_saved(start, monkeypatch):
    store = start()
    monkeypatch.setattr(os, "fsync", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(store, "Orc")
    assert "fault" in store.trouble
