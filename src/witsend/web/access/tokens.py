"""The tokens in the links. People pass campaign files around, so these stay in the user's config folder."""

import os
import secrets
from pathlib import Path

from witsend.core.errors import Refused

_TOKEN_BYTES = 24


class TokenFile:
    """The token for one seat, in a file of its own. An empty file is a revoked link."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def token(self) -> str:
        """Made when it is first asked for. Empty if it was revoked."""
        return self._stored() if self._file.exists() else self.reissue()

    def fits(self, token: str) -> bool:
        return bool(token) and secrets.compare_digest(self._stored().encode(), token.encode(errors="replace"))

    def reissue(self) -> str:
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        self._store(token)
        return token

    def revoke(self) -> None:
        self._store("")

    def _stored(self) -> str:
        try:
            return self._file.read_text("utf-8")
        except FileNotFoundError:
            return ""

    def _store(self, token: str) -> None:
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(
                self._file, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)
            ) as file:
                file.write(token)
        except OSError as error:
            raise Refused(f"Links cannot be kept in {self._file.parent}: {error.strerror}.") from None
