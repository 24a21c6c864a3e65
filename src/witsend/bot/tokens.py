"""The bot's token."""

import re
from pathlib import Path

from witsend.formats.files import file_bytes, replace_file


def is_token(text: str) -> bool:
    """Whether it can go in a header. Only Discord can say more."""
    return bool(re.fullmatch(r"[!-~]+", text))


class KeptToken:
    """A token that was pasted into the web table, in a file of the user's config folder that only they can read."""

    def __init__(self, config: Path) -> None:
        self._file = config / "discord-token"

    def is_there(self) -> bool:
        """It opens nothing, since Windows will not replace a file that another thread is reading."""
        return self._file.exists()

    def read(self) -> str:
        return file_bytes(self._file).decode() if self.is_there() else ""

    def write(self, token: str) -> None:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file.touch(mode=0o600)
        replace_file(self._file, token.encode())  # which keeps the mode

    def forget(self) -> None:
        self._file.unlink(missing_ok=True)
