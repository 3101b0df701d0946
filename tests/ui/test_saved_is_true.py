"""What the window says is on disk is on disk, across restarts and with other windows open."""

import errno
import os
import re
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tracker.storage import disk, encounter_file
from tracker.storage.library import Library


@pytest.fixture
def file(example, tmp_path):
    """The example, saved."""
    path = tmp_path / "cave.encounter"
    example.choose_file(path)
    example.press("Ctrl+S")
    return path


@pytest.fixture
def full(monkeypatch, home):
    """Fills the data folder's disk, on which a file can then be neither made nor lengthened."""

    def refusing(write):
        def refuse(path, *arguments, **options):
            if home in path.parents:
                raise disk.DiskError("write", path, OSError(errno.ENOSPC, "No space"))
            write(path, *arguments, **options)

        return refuse

    @contextmanager
    def filled():
        with monkeypatch.context() as patch:
            for name in ("write_whole", "append"):
                patch.setattr(disk, name, refusing(getattr(disk, name)))
            yield

    return filled


@contextmanager
def stopped(gm, crash=False):
    if crash:
        store = gm.program.controller.store
        store.close = store.release
    gm.quit()
    yield
    gm.launch()


def restart(gm, crash=False):
    with stopped(gm, crash):
        pass


@contextmanager
def second_window(gm, **options):
    first = gm.program
    gm.launch(**options)
    try:
        yield
    finally:
        gm.quit()
        gm.program = first
        gm.settle()


def unsaved(gm):
    return [action for action in gm.entries("Recent") if "(unsaved" in action.text()]


def discard(gm, place):
    label = "Discard an unsaved fight"
    gm.menu(label, gm.entries(label)[place].text())


def journal(home):
    (path,) = home.glob("fights/*.journal")
    return path


def another_version(gm, file):
    """The bytes of the file after one more hit. The fight and the file end as they began."""
    gm.hit("g1 5c")
    data = encounter_file.encode(gm.fight)
    gm.press("Ctrl+Z", "Ctrl+S")
    assert file.read_bytes() != data
    return data


def write(file, data, seconds_from_now):
    file.write_bytes(data)
    os.utime(file, (time.time() + seconds_from_now,) * 2)


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize("play_on", [False, True])
def test_a_look_in_a_second_window_never_displaces_the_fight_in_play(gm, file, crash, play_on):
    gm.hit("g1 5c")
    with second_window(gm, file=file):
        assert "cave.encounter is open in another window too" in gm.warning
        assert [action.isEnabled() for action in unsaved(gm)] == [False]
    if play_on:
        gm.hit("g3 5c")
    played = gm.fight
    restart(gm, crash)
    assert (gm.fight, gm.saved, gm.warning) == (played, "autosaved", "")


@pytest.mark.parametrize("first_plays_last", [False, True])
def test_of_two_windows_the_last_changed_comes_back(gm, file, first_plays_last):
    gm.hit("g1 5c")
    with second_window(gm, file=file):
        gm.hit("g3 5c")
        last = gm.fight
    if first_plays_last:
        gm.hit("g5 5c")
        last = gm.fight
    restart(gm)
    assert (gm.fight, len(unsaved(gm))) == (last, 1)


def test_in_one_window_the_file_last_opened_comes_back_and_offers_the_play_since(gm, file):
    gm.hit("g1 5c")
    played = gm.fight
    gm.press("Ctrl+O")
    restart(gm)
    assert (gm.fight, gm.saved) == (encounter_file.read(file)[0], "saved")
    gm.push("Open that instead")
    assert gm.fight == played


@pytest.mark.parametrize(("seconds", "age"), [(60, "newer"), (-60, "older")])
def test_a_restart_says_how_the_file_has_changed_and_keeps_both(gm, file, seconds, age):
    theirs, ours = another_version(gm, file), gm.fight
    with stopped(gm):
        write(file, theirs, seconds)
    assert (gm.fight, gm.saved) == (ours, "autosaved")
    assert f"is {age} than" in gm.file_warning
    assert re.search("differs for [^;]*Goblin 1.*1 line more", gm.file_warning)
    gm.push("Open the file")
    assert (gm.fight, gm.saved) == (encounter_file.decode(theirs), "saved")
    assert (gm.file_warning, gm.notice) == ("", None)
    gm.menu("Recent", unsaved(gm)[0].text())
    assert (gm.fight, gm.saved) == (ours, "autosaved")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(Path.unlink, "is not there"), (lambda file: file.write_text("{"), "cut short")],
)
def test_a_restart_says_that_the_file_is_gone_or_damaged(gm, file, spoil, cause):
    with stopped(gm):
        spoil(file)
    assert (gm.saved, cause in gm.file_warning) == ("autosaved", True)
    gm.push("Save this one there")
    assert (gm.saved, encounter_file.read(file)[0]) == ("saved", gm.fight)


def test_the_same_fight_in_other_bytes_is_still_saved(gm, file):
    with stopped(gm):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert (gm.saved, gm.file_warning) == ("saved", "")


def test_coming_back_to_the_window_looks_at_the_file(gm, file):
    away = file.rename(file.with_name("away"))
    gm.press("F4", "Escape")
    assert (gm.saved, "is not there" in gm.file_warning) == ("autosaved", True)
    away.rename(file)
    gm.press("F4", "Escape")
    assert (gm.saved, gm.file_warning) == ("saved", "")


def test_a_fight_whose_file_is_gone_stays_in_recent(gm, file):
    fight = gm.fight
    file.unlink()
    gm.press("Ctrl+N")
    gm.menu("Recent", unsaved(gm)[0].text())
    assert gm.fight == fight


@pytest.mark.parametrize("name", ["cave.encounter", "stick.encounter"])
@pytest.mark.parametrize("hits_after", [0, 2])
def test_a_file_saved_while_the_data_disk_was_full_is_what_comes_back(
    gm, file, full, name, hits_after
):
    rescue = file.with_name(name)
    with full():
        gm.hit("g1 5c")
        gm.choose_file(rescue)
        gm.push("Save somewhere else…")
        rescued = gm.fight
        for _ in range(hits_after):
            gm.hit("g3 1c")
        gm.quit()
    gm.launch()
    assert (gm.fight, gm.saved, gm.file_warning) == (rescued, "saved", "")
    assert "newer than the autosave" in gm.warning
    assert ("without its last 2 changes" in gm.warning) == bool(hits_after)
    assert gm.entries("Recent")[0].text().startswith(name)
    restart(gm)
    assert (gm.fight, gm.saved, gm.warning) == (rescued, "saved", "")


def test_a_rescue_file_that_is_away_is_named_and_not_written_over(gm, file, full):
    rescue = file.with_name("stick.encounter")
    with full():
        gm.hit("g1 5c")
        gm.choose_file(rescue)
        gm.press("Ctrl+Shift+S")
        gm.quit()
    away = rescue.rename(file.with_name("away"))
    gm.launch()
    assert "stick.encounter" in gm.file_warning
    assert gm.entries("Recent")[0].text().startswith("stick.encounter")
    data = away.rename(rescue).read_bytes()
    gm.press("Ctrl+S")
    assert (rescue.read_bytes(), "is newer" in gm.file_warning) == (data, True)


def test_a_fight_that_was_never_autosaved_offers_its_rescue_file(gm, home, full, tmp_path):
    (home / "fights").mkdir(parents=True)
    with full():
        gm.add("Orc")
        gm.choose_file(tmp_path / "stick.encounter")
        gm.press("Ctrl+S")
        gm.quit()
    gm.launch()
    assert gm.entries("Recent")[0].text().startswith("stick.encounter")
    gm.push("Open the file")
    assert (gm.names, gm.saved) == (["Orc"], "saved")


@pytest.mark.parametrize("name", ["cave.encounter", "other.encounter"])
def test_a_save_stopped_just_after_the_file_was_written_is_known_for_ours(
    gm, file, home, monkeypatch, name
):
    target, write_whole, moment = file.with_name(name), disk.write_whole, file.with_name("moment")

    def write_and_copy_the_data_folder(path, *arguments, **options):
        write_whole(path, *arguments, **options)
        if path == target:
            shutil.copytree(home, moment, ignore=shutil.ignore_patterns("*.lock"))

    gm.hit("g1 5c")
    gm.choose_file(target)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "write_whole", write_and_copy_the_data_folder)
        gm.press("Ctrl+Shift+S")
    with stopped(gm):
        shutil.rmtree(home)
        moment.rename(home)
    assert (gm.saved, gm.file_warning, gm.warning) == ("saved", "", "")
    gm.hit("g3 5c")
    gm.press("Ctrl+S")
    assert (gm.notice, encounter_file.read(target)[0]) == (None, gm.fight)


@pytest.mark.parametrize("bytes_left", [0, 40, 1000])
def test_a_damaged_working_copy_offers_its_file_and_the_files_backup(gm, file, home, bytes_left):
    saved = gm.fight
    gm.hit("g1 5c")
    with stopped(gm, crash=True):
        os.truncate(journal(home), bytes_left)
    assert "autosave of cave.encounter" in gm.warning
    the_file, backup, _ = gm.remedies
    assert the_file == "Open the file"
    gm.push(backup)
    assert gm.fight == saved


@pytest.mark.parametrize("into_the_next_line", [0, 30])
def test_a_working_copy_cut_short_says_how_much_is_lost_once(gm, file, home, into_the_next_line):
    gm.hit("g1 5c")
    kept, size = gm.fight, journal(home).stat().st_size
    gm.hit("g3 5c")
    gm.hit("g5 5c")
    with stopped(gm, crash=True):
        os.truncate(journal(home), size + into_the_next_line)
    assert (gm.fight, "without its last 2 changes" in gm.warning) == (kept, True)
    restart(gm)
    assert (gm.fight, gm.warning) == (kept, "")


def duplicate_a_creature(gm):
    gm.press("Ctrl+Shift+L")
    gm.click(gm.dialog.buttons["Duplicate"])
    assert gm.dialog.alarm.isVisible()
    assert "NOT SAVED" in gm.dialog.alarm.message.text()
    gm.press("Escape")


def test_a_library_change_that_failed_is_shown_and_written_later(gm, home, full, qtbot):
    with full():
        duplicate_a_creature(gm)
        assert (gm.saved, "disk is full" in gm.library_alarm) == ("NOT SAVED", True)
    # Another window writes the library meanwhile.
    other = Library(home)
    other.put(other.entries("armor")[:1])
    qtbot.waitUntil(lambda: gm.saved == "autosaved", timeout=60_000)
    assert [entry.kind for entry in Library(home).own] == ["armor", "creature"]
    assert not gm.library_alarm


def test_quitting_warns_of_a_library_change_until_it_is_saved_elsewhere(gm, full, tmp_path):
    with full():
        duplicate_a_creature(gm)
        assert not gm.window.close()
        assert "a change to the library" in gm.notice
        gm.choose_file(tmp_path / "mine.library")
        gm.push("Save somewhere else…")
        assert "(copy)" in (tmp_path / "mine.library").read_text("utf-8")
        gm.push("Close")
        assert gm.window.close()


def test_a_warning_on_quitting_covers_only_what_was_at_risk_then(example, full):
    with full():
        example.hit("g1 5c")
        assert not example.window.close()
        example.hit("g3 5c")
        assert not example.window.close()
        assert example.window.close()


def test_a_version_that_was_replaced_outlasts_any_number_of_saves(gm, file, home):
    theirs = another_version(gm, file)
    file.write_bytes(theirs)
    gm.press("Ctrl+S")
    gm.push("Replace it")
    for _ in range(7):
        gm.press("F5", "Ctrl+S")
    backups = [path.read_bytes() for path in home.glob("backups/cave-*/*")]
    assert backups.count(theirs) == 1


def test_a_version_that_cannot_be_kept_is_not_replaced(gm, file, full):
    file.write_text("theirs")
    with full():
        gm.press("Ctrl+Shift+S")
    assert (file.read_text(), "disk is full" in gm.notice) == ("theirs", True)


def test_unsaved_fights_are_named_and_can_be_discarded_and_brought_back(gm):
    for foe in ("Orc", "Wolf"):
        gm.add("Wren", side="Party")
        gm.add(foe, number=3)
        gm.press("Ctrl+N")
    names = [action.text().partition(" (unsaved, ")[0] for action in unsaved(gm)]
    assert names == ["Wolf ×3 and Wren", "Orc ×3 and Wren"]
    discard(gm, 0)
    assert len(unsaved(gm)) == 1
    gm.push("Bring it back")
    assert len(unsaved(gm)) == 2
    discard(gm, 1)
    restart(gm)
    (left,) = unsaved(gm)
    gm.menu("Recent", left.text())
    assert "Wolf 1" in gm.names


@pytest.mark.parametrize(("days", "kept"), [(29, True), (31, False)])
def test_a_discarded_fight_leaves_the_disk_after_thirty_days(gm, home, days, kept):
    gm.add("Orc")
    gm.press("Ctrl+N")
    discard(gm, 0)
    with stopped(gm):
        for path in home.glob("fights/discarded/*"):
            os.utime(path, (time.time() - days * 86400,) * 2)
    left = [any(home.glob(pattern)) for pattern in ("fights/discarded/*", "backups/*/*")]
    assert left == [kept, kept]


def test_only_our_own_spare_files_are_cleared_and_never_under_another_window(gm, file, home):
    folders = (home, home / "fights", next(home.glob("backups/cave-*")), file.parent)
    ours = [folder / ".0123456789ab.tmp" for folder in folders]
    theirs = [file.with_name(".notes.tmp"), file.with_name("0123456789ab.tmp")]
    for path in ours + theirs:
        path.touch()
    with second_window(gm, file=file):
        assert all(path.exists() for path in ours)
    restart(gm)
    assert [path for path in ours + theirs if path.exists()] == theirs
