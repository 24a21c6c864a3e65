"""Someone's wish to stop for a moment, which every front end on this computer shares."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2s
from pathlib import Path

from witsend.core.errors import Refused

LAPSES_AFTER_SECONDS = 4 * 60 * 60
"""Longer than any break, and over before the next evening."""


class PauseFlag:
    """An empty file in the user's config folder, so it holds nothing of who asked and never travels with a campaign."""

    def __init__(self, config: Path, campaign: Path) -> None:
        self._file = config / "pauses" / blake2s(bytes(campaign.resolve()), digest_size=12).hexdigest()

    def asked_at(self) -> float | None:
        """None unless the table is paused. Asking again moves it."""
        try:
            asked = self._file.stat().st_mtime
        except OSError:
            return None
        return asked if time.time() - asked < LAPSES_AFTER_SECONDS else None

    def ask(self) -> None:
        with _explaining_faults():
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch()

    def carry_on(self) -> None:
        with _explaining_faults():
            self._file.unlink(missing_ok=True)


@contextmanager
def _explaining_faults() -> Iterator[None]:
    """Players read this, so it names no path."""
    try:
        yield
    except OSError as error:
        raise Refused(f"The GM's config folder cannot be written: {error.strerror}. Tell the table directly.") from None
