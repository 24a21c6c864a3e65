"""Automatic backups, kept in a folder beside the campaign."""

from datetime import datetime
from pathlib import Path

from witsend.core.errors import CampaignFileError
from witsend.store.file import CampaignFile

LATEST_KEPT = 5
DAYS_KEPT = 10
"""The last backup of each of this many days of play is kept as well."""


def folder_for(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("????-??-??-????Z.witsend"), reverse=True)


def back_up(file: CampaignFile, now: datetime) -> None:
    folder = folder_for(file.path)
    copy = folder / f"{now:%Y-%m-%d-%H%M}Z.witsend"
    try:
        folder.mkdir(exist_ok=True)
        file.copy_to(copy)
        backups = newest_first(folder)
        last_of_each_day = {backup.name[:10]: backup for backup in reversed(backups)}
        kept = {*backups[:LATEST_KEPT], *list(last_of_each_day.values())[-DAYS_KEPT:]}
        for backup in set(backups) - kept:
            backup.unlink(missing_ok=True)
    except OSError as error:
        raise CampaignFileError(f"{folder} cannot be written: {error.strerror}.") from None
