"""Getting at the text of a file that someone saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_FILE_BYTES


def file_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be read: {error.strerror}.") from None
    with naming(str(path)):
        check_size(content)
    return content


def check_size(content: bytes, limit: int = MAX_FILE_BYTES, kind: str = "A file") -> None:
    if len(content) > limit:
        raise InvalidInput(f"It is too large. {kind} can be at most {limit / 1e6:g} MB.")


def text_of(content: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content).best()
    if match is None:
        raise InvalidInput("It is not text. Save it again as UTF-8.")
    return str(match)


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where any fault that is found inside lies."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from None
