"""What the window says is on disk is on disk, across restarts and with other windows open."""

from contextlib import contextmanager

import pytest

from tracker.errors import InputError
from tracker.fight.campaign import PageKind
from tracker.storage import campaign_file, encounter_file
from tracker.storage.library import Library


@pytest.fixture
def file(example, tmp_path):
    """The example, saved."""
    path = tmp_path / "cave.encounter"
    example.choose_file(path)
    example.press("Ctrl+S")
    return path


@contextmanager
def read_only(gm):
    connection = gm.program.controller.store.database.connection
    connection.execute("PRAGMA query_only = ON")
    yield
    connection.execute("PRAGMA query_only = OFF")


def restart(gm, crash=False):
    if crash:
        store = gm.program.controller.store
        store.close = store.release
    gm.quit()
    gm.launch()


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


def campaigns(gm):
    return {name: key for key, name in gm.program.controller.campaigns()}


@pytest.mark.parametrize("crash", [False, True])
def test_a_second_window_says_so_and_leaves_the_campaign_alone(gm, crash):
    gm.add("Orc")
    played = gm.fight
    with second_window(gm):
        assert (gm.names, "My campaign is open in another window" in gm.warning) == ([], True)
        with pytest.raises(InputError, match="another window"):
            gm.program.controller.open_campaign(campaigns(gm)["My campaign"])
    restart(gm, crash)
    assert (gm.fight, gm.saved, gm.warning) == (played, "", "")
    assert list(campaigns(gm)) == ["My campaign"]


def test_the_example_is_replaced_each_time_and_touches_no_other_campaign(gm):
    gm.add("Orc")
    own = gm.fight
    gm.do("example")
    lines = len(gm.fight.log)
    gm.hit("g1 5c")
    gm.do("example")
    restart(gm)
    assert (gm.fight, list(campaigns(gm))) == (own, ["My campaign", "The Salt Road"])
    gm.program.controller.open_campaign(campaigns(gm)["The Salt Road"])
    assert len(gm.fight.log) == lines


def test_an_encounter_is_copied_to_another_campaign(gm):
    controller = gm.program.controller
    gm.add("Wren", side="Party")
    controller.new_campaign()
    assert (controller.playing.page.kind, gm.names) == (PageKind.CAMP, [])
    controller.go(lambda playing: playing.prepare("Ford"))
    gm.hit('/add {"name": "Orc"}')
    for _ in range(2):
        controller.copy_to_campaign(controller.playing.page, campaigns(gm)["My campaign"])
    controller.open_campaign(campaigns(gm)["My campaign"])
    controller.go(lambda playing: playing.start(playing.named("Ford 2")))
    assert sorted(gm.names) == ["Orc", "Wren"]


def test_a_played_fight_goes_over_its_preparation_only_on_request(gm, home, tmp_path):
    gm.add("Orc")
    gm.choose_file(path := tmp_path / "ford.encounter")
    gm.press("Ctrl+S")
    prepared = path.read_bytes()
    gm.hit("orc 1 cr")
    for keys in ("Ctrl+S", "Ctrl+Shift+S"):
        gm.press(keys)
        assert (path.read_bytes(), "as you prepared it" in gm.notice) == (prepared, True)
    gm.push("Replace it")
    assert encounter_file.read(path)[0] == gm.fight
    assert [one.read_bytes() for one in home.glob("backups/*/*replaced*")] == [prepared]


def test_a_version_that_was_replaced_outlasts_any_number_of_saves(gm, file, home):
    file.write_bytes(b"theirs")
    gm.press("Ctrl+S")
    assert (file.read_bytes(), "has changed" in gm.notice) == (b"theirs", True)
    gm.push("Replace it")
    for _ in range(7):
        gm.press("F5", "Ctrl+S")
    assert [one.read_bytes() for one in home.glob("backups/cave-*/*")].count(b"theirs") == 1
    assert encounter_file.read(file)[0] == gm.fight


def test_a_store_that_cannot_be_written_offers_an_export_which_opens(example, tmp_path):
    gm, path = example, tmp_path / "stick.campaign"
    with read_only(gm):
        gm.hit("g1 5c")
        played = gm.fight
        assert (gm.saved, "read-only" in gm.alarm) == ("NOT SAVED", True)
        assert not gm.window.close()
        gm.do("example")
        assert (gm.fight, "Export the campaign first" in gm.notice) == (played, True)
        gm.choose_file(path)
        gm.push("Export the campaign…")
        assert campaign_file.read(path).page.fight == played
        assert not gm.program.controller.store.is_at_risk
    gm.wait_until(lambda: not gm.saved)
    gm.open(path)
    assert (gm.fight, gm.alarm, len(campaigns(gm))) == (played, "", 2)


def duplicate_a_creature(gm):
    gm.press("Ctrl+Shift+L")
    gm.click(gm.dialog.buttons["Duplicate"])
    assert gm.dialog.alarm.isVisible()
    assert "NOT SAVED" in gm.dialog.alarm.message.text()
    gm.press("Escape")


def test_a_library_change_that_failed_is_shown_and_written_later(gm, home):
    with read_only(gm):
        duplicate_a_creature(gm)
        assert (gm.saved, "read-only" in gm.library_alarm) == ("NOT SAVED", True)
    # Another window writes the library meanwhile.
    other = Library(home)
    other.put(other.entries("armor")[:1])
    gm.wait_until(lambda: not gm.saved)
    assert [entry.kind for entry in Library(home).own] == ["armor", "creature"]
    assert not gm.library_alarm


def test_quitting_warns_of_a_library_change_until_it_is_saved_elsewhere(gm, tmp_path):
    with read_only(gm):
        duplicate_a_creature(gm)
        assert not gm.window.close()
        assert "a change to the library" in gm.notice
        gm.choose_file(tmp_path / "mine.library")
        gm.push("Save somewhere else…")
        assert "(copy)" in (tmp_path / "mine.library").read_text("utf-8")
        gm.push("Close")
        assert gm.window.close()


def test_a_warning_on_quitting_covers_only_what_was_at_risk_then(example):
    with read_only(example):
        example.hit("g1 5c")
        assert not example.window.close()
        example.hit("g3 5c")
        assert not example.window.close()
        assert example.window.close()
