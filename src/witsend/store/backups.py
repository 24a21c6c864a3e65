"""Automatic backups, kept in a folder beside the campaign.

A new campaign can take a lost one's name, and so its folder, and clocks can be wrong. So each backup is named with the
id of its campaign and a serial number, and those decide what is pruned and which is the newest.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from witsend.core.campaign_names import BACKUPS_SUFFIX, SUFFIX, backups_folder
from witsend.core.errors import CampaignFileError, InvalidInput, WitsEndError
from witsend.store.file import CampaignFile

HOURS_KEPT = 5
DAYS_KEPT = 10
"""The last backup of each of this many hours and days of play is kept."""
ENTRIES_PER_COPY = 50
"""Within an hour, the copy is renewed when the log has grown by one part in this many. So it is after every entry
while the party is typed in, and copying costs each entry the same however large the file grows."""

TIME_IN_NAMES = "%Y-%m-%d-%H%MZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{4}Z)(?:_(\d+)-entries_no(\d+)_([0-9a-f]{8}))?")


class Backup(NamedTuple):
    """They sort from the oldest to the newest."""

    serial: int
    """0 for those of format 1, which are named by their time alone and are never pruned."""
    entries: int
    made: datetime
    campaign: str
    """The start of its id. Empty if the name does not say and the file is damaged."""
    path: Path


def back_up_if_due(file: CampaignFile, campaign_id: str, entries: int, now: datetime) -> None:
    folder, campaign = backups_folder(file.path), campaign_id[:8]
    try:
        folder.mkdir(exist_ok=True)
        named = _named_in(folder)
        own = [backup for backup in named if backup.campaign == campaign]
        same_hour = bool(own) and _hour(own[-1].made) == _hour(now) and own[-1].entries <= entries
        if same_hour and (entries - own[-1].entries) * ENTRIES_PER_COPY < own[-1].entries:
            return
        serial = named[-1].serial + 1 if named else 1
        path = folder / f"{now:{TIME_IN_NAMES}}_{entries}-entries_no{serial}_{campaign}{SUFFIX}"
        file.copy_to(path)
        kept = _worth_keeping([*own, Backup(serial, entries, now, campaign, path)])
        for backup in set(own) - kept:
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise CampaignFileError(f"{folder} cannot be written: {error.strerror}.") from None


def backups_in(folder: Path) -> list[Backup]:
    """The newest first, of whichever campaigns."""
    return sorted((one if one.serial else _looked_into(one) for one in _named_in(folder)), reverse=True)


def is_backups_folder(path: Path) -> bool:
    return path.is_dir() or path.suffix == BACKUPS_SUFFIX


def restore_newest(folder: Path, restore: Callable[[Path], object]) -> str:
    """Calls `restore` on the backups of the folder's one campaign until one is sound. Returns words on which it was."""
    backups = backups_in(folder)
    newest_of_each = {backup.campaign: backup for backup in reversed(backups) if backup.campaign}
    if len(newest_of_each) > 1:
        raise InvalidInput(
            f"{folder} holds the backups of {len(newest_of_each)} campaigns that have had this name. "
            "Name the newest of the one that you want:"
            + "".join(f"\n  {backup.path} ({backup.entries:,} entries)" for backup in sorted(newest_of_each.values()))
        )
    failures: dict[str, WitsEndError] = {}
    for backup in backups:
        try:
            restore(backup.path)
        except WitsEndError as error:
            failures[backup.path.name] = error
        else:
            passed_over = f" Newer, but damaged: {', '.join(failures)}." if failures else ""
            return f"It is the backup {backup.path.name}.{passed_over}"
    raise next(iter(failures.values()), InvalidInput(f"{folder} holds no automatic backups."))


def _worth_keeping(oldest_first: list[Backup]) -> set[Backup]:
    """The one before the newest is always among them, in case the newest is found damaged."""
    hourly = {_hour(backup.made): backup for backup in oldest_first}.values()
    daily = {backup.made.date(): backup for backup in oldest_first}.values()
    # The log only grows, so where it shrank an older copy took the file's place, and only a backup has the rest.
    set_back = (one for pair in pairwise(oldest_first) if pair[1].entries < pair[0].entries for one in pair)
    return {*oldest_first[-2:], *set_back, *sorted(hourly)[-HOURS_KEPT:], *sorted(daily)[-DAYS_KEPT:]}


def _hour(time: datetime) -> datetime:
    return time.replace(minute=0, second=0, microsecond=0)


def _named_in(folder: Path) -> list[Backup]:
    """From their names alone, the oldest first."""
    found = []
    for path in folder.glob(f"*{SUFFIX}"):
        if name := _NAME.fullmatch(path.stem):
            with suppress(ValueError):  # no such date, so it is not one of ours
                made = datetime.fromisoformat(name[1])
                found.append(Backup(int(name[3] or 0), int(name[2] or 0), made, name[4] or "", path))
    return sorted(found)


def _looked_into(backup: Backup) -> Backup:
    try:
        with CampaignFile(backup.path).reading() as transaction:
            return backup._replace(entries=transaction.last_id(), campaign=transaction.campaign_id()[:8])
    except CampaignFileError:
        return backup
