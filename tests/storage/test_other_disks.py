"""What the disks of Windows and macOS do differently, brought about on any system."""

import errno
import hashlib
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tracker.storage import backups, disk


@pytest.fixture
def file(tmp_path):
    (tmp_path / "Fight.encounter").write_bytes(b"old")
    return tmp_path / "Fight.encounter"


def refuse_to_replace(monkeypatch, times, code):
    refusal = PermissionError(errno.EACCES, "Access is denied")
    refusal.winerror = code
    refusals, replace = [refusal] * times, Path.replace

    def held(spare, target):
        if refusals:
            raise refusals.pop()
        return replace(spare, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda _: None)


@pytest.mark.parametrize("code", [5, 32, 33])
def test_saving_waits_for_a_sync_client_to_let_go(file, monkeypatch, code):
    refuse_to_replace(monkeypatch, 3, code)
    disk.write_whole(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize(("code", "cause"), [(5, "sync client"), (None, "no permission")])
def test_a_file_that_stays_held_is_left_whole_and_the_cause_named(file, monkeypatch, code, cause):
    refuse_to_replace(monkeypatch, 1000, code)
    with pytest.raises(disk.DiskError, match=cause):
        disk.write_whole(file, b"new")
    assert [one.read_bytes() for one in file.parent.iterdir()] == [b"old"]


@pytest.mark.skipif(sys.platform != "win32", reason="only there does a reader hold a file")
def test_a_real_reader_holds_the_file_until_it_closes(file, monkeypatch):
    with file.open("rb") as reader:
        monkeypatch.setattr("time.sleep", lambda _: None)
        with pytest.raises(disk.DiskError, match="sync client"):
            disk.write_whole(file, b"new")
        monkeypatch.setattr("time.sleep", lambda seconds: seconds and reader.close())
        disk.write_whole(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize("is_supported", [True, False])
def test_on_macos_the_drive_is_told_to_empty_its_cache(file, monkeypatch, is_supported):
    asked = []

    def control(descriptor, request):
        asked.append((request, os.fstat(descriptor).st_size >= len(b"newer")))
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Not supported")

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
        patch.setattr(sys, "platform", "darwin")
        disk.write_whole(file, b"newer")
    assert asked == [(51, True)]
    assert file.read_bytes().endswith(b"newer")


@pytest.mark.parametrize(("ignores_case", "found"), [(True, [b"kept"]), (False, [])])
def test_backups_go_by_letter_case_only_where_files_do(tmp_path, monkeypatch, ignores_case, found):
    monkeypatch.setattr(backups, "_IGNORES_CASE", ignores_case)
    kept = backups.Backups(tmp_path / "backups")
    kept.keep(tmp_path / "Games/Fight.encounter", b"kept")
    assert [one.path.read_bytes() for one in kept.of(tmp_path / "games/FIGHT.encounter")] == found


@pytest.mark.parametrize("ignores_case", [True, False])
def test_the_first_releases_backups_are_found(file, monkeypatch, ignores_case):
    monkeypatch.setattr(backups, "_IGNORES_CASE", ignores_case)
    folder = file.parent / "backups" / f"Fight-{hashlib.sha256(bytes(file)).hexdigest()[:8]}"
    folder.mkdir(parents=True)
    (folder / "2020-01-02 03.04.05.000000.encounter").write_bytes(b"first")
    kept = backups.Backups(folder.parent)
    kept.keep(file, b"second")
    assert [one.path.read_bytes() for one in kept.of(file)] == [b"second", b"first"]
    if ignores_case and sys.platform == "win32":
        assert len(kept.of(file.with_name("FIGHT.encounter"))) == 2


def fail(monkeypatch, call, code):
    def failing(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, failing)


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP])
def test_a_share_need_not_be_able_to_sync(file, monkeypatch, code):
    fail(monkeypatch, "fsync", code)
    disk.write_whole(file, b"new")
    assert [one.read_bytes() for one in file.parent.iterdir()] == [b"new"]


@pytest.mark.parametrize("code", [errno.EPERM, errno.EACCES, errno.ENOSYS, errno.ENOTSUP])
def test_a_share_need_not_keep_permissions(file, monkeypatch, code):
    fail(monkeypatch, "chmod", code)
    disk.write_whole(file, b"new")
    assert [one.read_bytes() for one in file.parent.iterdir()] == [b"new"]


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "full"), (errno.EIO, "not answer")])
def test_a_sync_that_really_fails_is_reported(file, monkeypatch, code, cause):
    fail(monkeypatch, "fsync", code)
    with pytest.raises(disk.DiskError, match=cause):
        disk.write_whole(file, b"new")
    (left,) = file.parent.iterdir()
    assert left.read_bytes() == b"old"
