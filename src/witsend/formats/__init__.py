"""The files that groups already have: characters, parties, saved horrors and roll tables."""

from collections.abc import Iterable
from pathlib import Path

from witsend.core.fields import Declared
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.contents import Contents, FoundCharacter
from witsend.formats.files import check_size, file_bytes, naming

__all__ = ["Contents", "FoundCharacter", "read", "read_path"]


def read(
    content: bytes,
    filename: str,
    rules: AnyRuleSet,
    *,
    table: str | None = None,
    options: Declared | None = None,
    own_tables: Iterable[str] = (),
    characters: Iterable[str] = (),
) -> Contents:
    """What a file holds, in the terms of `rules`. The format is recognised from the content.

    `table` is the name for a roll table, which may be one of `rules.tables` or of the campaign's `own_tables`.
    A party's rows are checked under the campaign's `options`, as whole characters unless they are among its
    `characters` already. Raises InvalidInput, which names the file.
    """
    from witsend.formats.recognise import FileReader  # the readers, which most commands never need

    with naming(filename):
        check_size(content)
        return FileReader(
            filename, rules, options or rules.options_type(), table, tuple(own_tables), tuple(characters)
        ).read(content)


def read_path(
    path: str | Path, rules: AnyRuleSet, *, table: str | None = None, options: Declared | None = None
) -> Contents:
    return read(file_bytes(path), str(path), rules, table=table, options=options)
