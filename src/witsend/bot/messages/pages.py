"""Messages that fit Discord's limits, in which users' text stays text."""

import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from secrets import randbits
from typing import Any

import discord

MOST_OPTIONS = 25
"""Of a command's options or subcommands, an option's choices or suggestions, and a menu's items."""
MOST_ROWS = 5
SHORT_TEXT = 100
"""The length of a description, a suggestion or a menu item."""
PAGE_LENGTH = 1_950
"""A message takes 2,000 characters, and the last line may have to say that a file has the rest."""

_MOST_PAGES = 6
_FILE_BYTES = 10_000_000  # Discord refuses a message with an attachment over 10 MiB
_LABEL_LENGTH = 80
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=//)|^-")

Row = Sequence[discord.ui.Item[Any]]


@dataclass
class Page:
    """One message."""

    text: str
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    nonce: int = field(default_factory=lambda: randbits(63))
    """If a send got through although it seemed to fail, Discord knows the second try by this and drops it."""

    def parts(self) -> dict[str, Any]:
        """The arguments of a send or an edit."""
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # or discord.py would hold on to it, when a button's id already says all there is to know
        # Not an embed, which someone who has turned link previews off would not see.
        parts = {"content": self.text, "allowed_mentions": discord.AllowedMentions.none()}
        files = [discord.File(io.BytesIO(content), name) for name, content in self.files.items()]
        return parts | ({"view": view} if self.rows else {}) | ({"files": files} if files else {})


def plain(text: object) -> str:
    """On one line, and with nothing that Discord would take for markup, a link or a mention."""
    return discord.utils.escape_mentions(_MARKUP.sub(r"\\\g<0>", " ".join(str(text).split())))


def bold(text: object) -> str:
    return f"**{plain(text)}**"


def clipped(text: str, length: int = SHORT_TEXT) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def paged(lines: Iterable[str], buttons: Row = ()) -> list[Page]:
    """As few messages as will hold the lines, with the buttons under the last. More than a few go as one file."""
    texts: list[str] = []
    for line in lines:
        for piece in textwrap.wrap(line, PAGE_LENGTH) if len(line) > PAGE_LENGTH else [line]:
            if texts and len(texts[-1]) + len(piece) < PAGE_LENGTH:
                texts[-1] += f"\n{piece}"
            else:
                texts.append(piece)
    pages = [_with_file(texts)] if len(texts) > _MOST_PAGES else [Page(text) for text in texts]
    pages[-1].rows = [buttons] if buttons else []
    return pages


def _with_file(texts: list[str]) -> Page:
    content, extent = "\n".join(texts).encode(), "all of it"
    if len(content) > _FILE_BYTES:
        content, extent = content[:_FILE_BYTES].rpartition(b"\n")[0], f"the first {_FILE_BYTES / 1e6:g} MB"
    return Page(f"{texts[0]}\n*The file has {extent}.*", files={"witsend.md": content})


def button(label: str, custom_id: str, *, main: bool = False) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.primary if main else discord.ButtonStyle.secondary
    return discord.ui.Button(label=clipped(label, _LABEL_LENGTH), custom_id=custom_id, style=style)
