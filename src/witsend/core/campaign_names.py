"""How campaign files are named and found. It is here so that looking for one need not load the table."""

from pathlib import Path

SUFFIX = ".witsend"
BACKUPS_SUFFIX = ".backups"


def campaigns_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob(f"[!.]*{SUFFIX}") if path.is_file())


def backups_folder(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + BACKUPS_SUFFIX)


def lost_campaigns_in(folder: Path) -> list[Path]:
    """The files that are gone although their backups are still there."""
    once_there = (backups.with_suffix("") for backups in folder.glob(f"*{SUFFIX}{BACKUPS_SUFFIX}"))
    return sorted(path for path in once_there if not path.exists() and _has_backups(path))


def pointer_to_backups(missing: Path) -> str:
    """A sentence that points to the backups of a campaign file that is not there. Empty if it has none."""
    if not _has_backups(missing):
        return ""
    folder = backups_folder(missing)
    return (
        f"Its backups are in {folder}. Bring it back from the start page, "
        f'or with `witsend restore "{folder}" "{missing}"`.'
    )


def _has_backups(campaign: Path) -> bool:
    return bool(campaign.name) and any(backups_folder(campaign).glob(f"*{SUFFIX}"))
