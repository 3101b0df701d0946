import pytest
from PySide6.QtWidgets import QWidget


@pytest.mark.parametrize("size", [(1366, 768), (900, 600)])
def test_notices_move_nothing_and_cover_only_the_log(example, size):
    window = example.window
    window.resize(*size)
    # A change of size takes a pass for each layout around it.
    for _ in range(4):
        example.settle()

    def places():
        widgets = (one for one in window.findChildren(QWidget) if one.isVisible())
        others = (one for one in widgets if not window.tray.isAncestorOf(one))
        return {one: one.geometry() for one in (window, *others)}

    before = places()
    notices = (window.notice, window.warning, window.alarm, window.library_alarm)
    for notice in notices:
        notice.tell("Much to say. " * 40, {f"A long remedy, number {n}": print for n in range(6)})
        example.settle()
        assert places() == before
        assert window.page.log.rect().contains(window.tray.geometry())
    for notice in notices:
        example.click(notice.buttons["Close"])
    assert (places(), window.tray.isVisible()) == (before, False)


def test_a_short_notice_shows_whole_and_leaves_the_latest_line_of_the_log(example, tmp_path):
    gm = example
    gm.choose_file(tmp_path / "missing.encounter")
    gm.press("Ctrl+O")
    notice, table = gm.window.notice, gm.window.page.log.table
    assert notice.visibleRegion().boundingRect() == notice.rect()
    assert gm.window.tray.geometry().bottom() < table.geometry().center().y()
