"""Reading and writing the GM's own encounter files, so that no version of one is lost."""

import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from tracker.errors import InputError
from tracker.fight.campaign import Campaign, PageKind, has_been_played
from tracker.fight.history import Fight
from tracker.storage import disk, documents, encounter_file
from tracker.storage.backups import Backups
from tracker.storage.migrations.chain import VERSION


class AskFirstError(InputError):
    """The file holds something that the GM may not mean to replace."""


class Opened(NamedTuple):
    fight: Fight
    digest: str
    is_older: bool


class Saved(NamedTuple):
    digest: str
    # Where the version that it replaced is kept, if that was not this page's own.
    replaced: Path | None


def name_of(path: Path) -> str:
    """As a page remembers it, which must be text."""
    try:
        return str(path.absolute()).encode().decode()
    except UnicodeEncodeError:
        shown = os.fsencode(path).decode(errors="replace")
        raise InputError(f"The name {shown} is in an unknown encoding; rename it") from None


def read(path: Path, backups: Backups | None) -> Opened:
    fight, (data, version) = encounter_file.read(path)
    if backups:
        backups.keep(path, data)
    if backups and version < VERSION:
        # Save tries again, and writes nothing over the file until it has worked.
        with contextlib.suppress(disk.DiskError):
            _keep_if_older(path, data, backups)
    return Opened(fight, disk.digest(data), version < VERSION)


def save(
    campaign: Campaign, path: Path, backups: Backups, chosen: bool = False, sure: bool = False
) -> Saved:
    """Writes the open page. A file that was `chosen` may be any but a preparation."""
    page = campaign.page
    assert page.fight
    data = encounter_file.encode(page.fight)
    found = documents.read_bytes(path) if os.path.isfile(path) else None  # noqa: PTH113 (no raise)
    replaced = None
    if found and found != data:
        is_ours = disk.digest(found) == page.digest
        is_preparation = _is_preparation(found, campaign)
        if is_preparation and not sure:
            raise AskFirstError(f"{path.name} holds an encounter as you prepared it")
        if not (is_ours or chosen or sure):
            raise AskFirstError(f"{path.name} has changed since it was read")
        _keep_if_older(path, found, backups)
        if is_preparation or not is_ours:
            replaced = backups.keep_replaced(path, found)
    disk.write_whole(path, data)
    backups.keep(path, data)
    return Saved(disk.digest(data), replaced)


def _is_preparation(found: bytes, campaign: Campaign) -> bool:
    """Whether the file holds one, which the open page is not."""
    page, digest = campaign.page, disk.digest(found)
    if any(one.digest == digest != page.digest for one in campaign.of_kind(PageKind.PREPARED)):
        return True
    if not (page.fight and has_been_played(page.fight)):
        return False
    try:
        held = encounter_file.decode(found)
    except InputError:
        return False
    # A preparation may have wounds in it, such as those of an ambush that is yet to begin.
    return not has_been_played(held) or (_has_rounds(page.fight) and not _has_rounds(held))


def _has_rounds(fight: Fight) -> bool:
    return bool(fight.state.round) or any(line.round for line in fight.log)


def _keep_if_older(path: Path, data: bytes, backups: Backups) -> None:
    try:
        version = encounter_file.unstamped(data)[0]
    except InputError:
        return
    if version < VERSION:
        disk.write_once(backups.place_for_old_version(path, version, data), data)
