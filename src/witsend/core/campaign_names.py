"""How campaign files are named and found. It is here so that looking for one need not load the table."""

from pathlib import Path

SUFFIX = ".witsend"


def campaigns_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob(f"[!.]*{SUFFIX}") if path.is_file())
