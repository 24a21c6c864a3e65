"""Getting at the text of a file that someone saved, and saying where in it a fault lies."""

import math
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH
from witsend.core.values.documents import LocatedError

MAX_PIECES = 200_000
"""Of JSON values or XML tags. Each costs far more memory than the few bytes that it takes in a file."""

# Offered every code page, the library takes a short file's only accent for Czech or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FENCE = re.compile(r"\A```\w*|^```\s*\Z", re.MULTILINE)
_OTHER_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f]")
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def file_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be read: {error.strerror}.") from None
    with naming(str(path)):
        check_size(content)
    return content


def replace_file(path: Path, content: bytes) -> None:
    """Write a whole file or, if that fails, leave the old one as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, and must stay what it is
            path.write_bytes(content)
        else:
            _swap_in(Path(os.path.realpath(path)), content)  # `resolve` fails on a link to itself
    except OSError as error:
        raise InvalidInput(f"{path} cannot be written: {error.strerror}.") from None


def _swap_in(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # what was kept from other users stays so, if it exists and its disk has modes
                draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_size(content: bytes, limit: int = MAX_FILE_BYTES, kind: str = "A file") -> None:
    if len(content) > limit:
        raise InvalidInput(f"It is too large. {kind} can be at most {limit / 1e6:g} MB.")


def check_pieces(count: int) -> None:
    if count > MAX_PIECES:
        raise InvalidInput(f"It holds too much. A file can have at most {MAX_PIECES:,} values or tags.")


def text_of(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # With nothing to judge by, it takes the first encoding that fits. Judging, it finds short UTF-8 too odd to be so.
    match = from_bytes(
        content, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InvalidInput("It is not text that can be read. If it is meant to be, save it again as UTF-8.")
    return str(match)


def with_plain_spaces(text: str) -> str:
    """Text copied from a page or a word processor has no-break spaces, which look the same and indent nothing."""
    return _OTHER_SPACES.sub(" ", text).replace("\u200b", "")


def without_fence(text: str) -> str:
    """Text copied from a chat has a line of backticks at each end. They are left blank, so lines keep their numbers."""
    return _FENCE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def as_name(name: str) -> str:
    """A name from another program as we can keep it: on one line, and cut short if it is long."""
    line = one_line(name[:10_000])
    return line if len(line) <= MAX_NAME_LENGTH else line[: MAX_NAME_LENGTH - 3] + "..."


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where any fault that is found inside lies."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from None


class Faults:
    """Gathers a file's faults, so that they can all be mended in one go."""

    def __init__(self) -> None:
        self.found: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except LocatedError as error:
            self.found.append(str(error))
        except InvalidInput as error:
            self.add(place, str(error))

    def add(self, place: str, fault: str) -> None:
        self.found.append(f"{place}: {fault}")

    def raise_any(self) -> None:
        if len(self.found) > 1:
            raise InvalidInput("\n  ".join([f"There are {len(self.found)} things to mend.", *self.found]))
        if self.found:
            raise InvalidInput(self.found[0])
