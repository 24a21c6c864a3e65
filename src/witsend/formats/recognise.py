"""Telling from its content what a file is, and handing it to the right reader."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Literal

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Declared
from witsend.core.limits import MAX_PARTY
from witsend.core.rule_set import AnyRuleSet
from witsend.formats import spreadsheets
from witsend.formats.characters import gca, party
from witsend.formats.characters.found import require_game
from witsend.formats.characters.foundry import actors
from witsend.formats.characters.gcs import character as gcs
from witsend.formats.characters.gcs.old_xml import as_version_1
from witsend.formats.characters.gurps import GAME, GurpsCharacter, found_gurps_character
from witsend.formats.contents import Contents
from witsend.formats.documents import Node, load_json, load_xml
from witsend.formats.files import one_line, text_of, with_plain_spaces, without_fence
from witsend.formats.tables import foundry as roll_table
from witsend.formats.tables.checking import read_table
from witsend.formats.tables.grid_tables import roll_columns, table_in_grid
from witsend.formats.tables.ranges import RANGE_AT_START
from witsend.formats.tables.text_tables import table_in_text
from witsend.formats.tables.written import WrittenTable, dice_in, row_key

_WHAT_WE_READ = (
    "Import takes characters from GCS, GCA5 and Foundry, a spreadsheet with a 'name' column and sheet fields, "
    "a roll table whose rows start with their rolls, and YAML with 'horrors:', 'rows:' or 'rule_set:'."
)
_DATABASE = b"SQLite format 3\0"
_ARCHIVE = b'"witsend-campaign"'
_NOT_READ = {
    _DATABASE: "It is a database, perhaps a campaign. A campaign is opened, not imported.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file. Save it as xlsx or CSV, without a password.",
    b"%PDF": "It is a PDF. Import the file that it was printed from, or copy a table's text out of it.",
}
_CODE_PAGE = "It is not Unicode, so it was read as Windows-1252. If accents are wrong, save it as xlsx or CSV UTF-8."
_JSON = re.compile(r'\s*(\{\s*("|\}|<<<<<<<|$)|\[\s*([\[\]{"\d]|$))')
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_OUR_YAML = re.compile(
    r"""(^|[\r{,])[ \t]{0,20}["']?((horrors|rows|steps)["']? ?:[ \t]*([\r\[{#&]|$)|rule.set["']? ?:)""",
    re.MULTILINE | re.IGNORECASE,
)


def purpose_of(content: bytes) -> Literal["campaign", "scenario", "import"]:
    """For a place that takes any file. One that cannot be told is for importing, which will say what is wrong."""
    if content.startswith(_DATABASE) or _ARCHIVE in content[:1000].replace(b"\0", b""):  # as UTF-8 or UTF-16
        return "campaign"
    from witsend.formats.yaml_files import MAX_YAML_BYTES, key_for, load_yaml

    with suppress(InvalidInput):
        if len(content) <= MAX_YAML_BYTES and _OUR_YAML.search(text := with_plain_spaces(text_of(content))):
            document = load_yaml(text)
            if isinstance(document, Mapping) and key_for("steps", document):
                return "scenario"
    return "import"


class FileReader(Struct, frozen=True):
    """Reads one file for one campaign."""

    filename: str
    rules: AnyRuleSet
    options: Declared
    table: str | None
    own_tables: tuple[str, ...]
    characters: tuple[str, ...]

    def read(self, content: bytes) -> Contents:
        for start, message in _NOT_READ.items():
            if content.startswith(start):
                raise InvalidInput(message)
        if content.startswith(b"PK\x03\x04"):
            return self._workbook(spreadsheets.visible_worksheets(content))
        decoded = text_of(content)
        text = without_fence(decoded)
        if not text.strip():
            raise InvalidInput("It is empty.")
        if _JSON.match(text):
            return self._json(text)
        if _XML.match(text):
            return self._xml(text)
        if _OUR_YAML.search(with_plain_spaces(text)):
            return self._yaml(text)
        contents = self._plain_text(text)
        in_code_page = not decoded.isascii() and len(decoded) == len(content)
        return structs.replace(contents, remarks=(*contents.remarks, _CODE_PAGE)) if in_code_page else contents

    @property
    def _stem(self) -> str:
        return PureWindowsPath(self.filename).stem  # which takes either slash

    def _json(self, text: str) -> Contents:
        document = load_json(text)
        if gcs.is_character(document):
            return self._gcs(f"version {document['version'].whole()}", document)
        if roll_table.is_table(document):
            return self._table(roll_table.written_table(document))
        if actors.is_document(document):
            return actors.read_actor(document, self._stem, self.rules)
        if document["format"].value == "witsend-campaign":
            raise InvalidInput("It is a whole campaign. Make a campaign file of it with 'witsend restore'.")
        if kind := gcs.other_kind(document):
            raise InvalidInput(f"It is {kind}, not a character. Use it on a character in GCS, and import that.")
        if document.first("horrors", "rows", "steps", "rule_set"):
            return self._yaml(text)
        raise InvalidInput(f"It is JSON of a kind that we do not know. {_WHAT_WE_READ}")

    def _xml(self, text: str) -> Contents:
        root = load_xml(text)
        if root.tag == "character" and root.find("IQ") is not None:
            return self._gcs("XML", as_version_1(root))
        if root.tag == "gca5" and 0 < len(listed := root.findall("character")) <= MAX_PARTY:
            return self._gurps("GCA5 character", (gca.read_character(each, self._stem) for each in listed))
        if root.tag == "template" or root.tag.endswith("_list"):
            raise InvalidInput("It is an old GCS library or template, not a character.")
        if root.tag == "root":
            raise InvalidInput("It is an export for Fantasy Grounds or Foundry. Import the .gcs or .gca5 file itself.")
        raise InvalidInput(f"It is XML that starts with {quoted(root.tag)}, and holds no character. {_WHAT_WE_READ}")

    def _gcs(self, version: str, sheet: Node) -> Contents:
        return self._gurps(f"GCS character ({version})", [gcs.read_character(sheet, self._stem)])

    def _gurps(self, kind: str, characters: Iterable[GurpsCharacter]) -> Contents:
        require_game(GAME, f"a {kind}", self.rules)
        return Contents(kind, tuple(found_gurps_character(character, self.rules) for character in characters))

    def _yaml(self, text: str) -> Contents:
        from witsend.formats.horrors import check_rules, read_horrors, read_settings
        from witsend.formats.tables.yaml_tables import table_in_yaml
        from witsend.formats.yaml_files import key_for, load_yaml

        document = load_yaml(text)
        if not isinstance(document, Mapping):
            raise InvalidInput(f"It is YAML of a kind that we do not know. {_WHAT_WE_READ}")
        if key_for("rule set", document):
            return Contents("rule file", rule_file=text)
        check_rules(document, self.rules)
        if key_for("rows", document):
            return self._table(table_in_yaml(document))
        if horrors := key_for("horrors", document):
            events = read_horrors(document[horrors], self.rules)
            return Contents(
                "saved horrors", horrors=events, horror_settings=read_settings(document[horrors], self.rules)
            )
        raise InvalidInput(
            "It looks like a scenario, and has no horrors to import. Load it as an adventure, or forecast it."
        )

    def _known_headings(self) -> spreadsheets.KnownHeading:
        of_a_party = {*party.NAME_HEADINGS, *party.fields_by_heading(self.rules)}
        return lambda heading: heading in of_a_party or row_key(heading) is not None

    def _workbook(self, worksheets: list[spreadsheets.Worksheet]) -> Contents:
        grids = spreadsheets.workbook_grids(worksheets, self._known_headings())
        for title, rows in () if grids else worksheets:
            if written := table_in_text("\n".join("\t".join(map(one_line, row)) for row in rows)):
                return self._table(structs.replace(written, kind="roll table (xlsx)", title=title))
        return self._grids(grids)

    def _plain_text(self, text: str) -> Contents:
        headings = spreadsheets.headings_in(text, self._known_headings())
        if not (headings and self._is_in_columns(text, headings)) and (written := table_in_text(text)):
            return self._table(written)
        return self._grids(spreadsheets.text_grids(text, headings, self._known_headings()) if headings else [])

    def _is_in_columns(self, text: str, headings: spreadsheets.Headings) -> bool:
        """As opposed to running text in which some line only happens to read like headings."""
        keys = [key for key in headings.keys if key]
        if "roll" not in map(row_key, keys):
            is_named = not set(keys).isdisjoint(party.NAME_HEADINGS) and not RANGE_AT_START.match(text.lstrip())
            return sum(map(self._known_headings(), keys)) > 1 or (is_named and not self.table)
        below = (line for line in text.splitlines()[headings.line + 1 :] if line.strip())
        has_quoted_cells = f'{headings.separator}"' in text
        return len(keys) > 2 or (
            len(keys) == 2 and (has_quoted_cells or all(headings.separator in line for line in below))
        )

    def _grids(self, grids: list[spreadsheets.Grid]) -> Contents:
        if not grids:
            raise InvalidInput(f"It is not a kind of file that we know. {_WHAT_WE_READ}")
        grid, *others = sorted(grids, key=lambda grid: self._is_table(grid) != bool(self.table))
        if self._is_table(grid):
            contents = self._table(table_in_grid(grid))
        else:
            contents = party.read_party(grid, self.rules, self.options, self.characters)
        unread = tuple(
            f"The worksheet {quoted(other.title)} was not read, only {quoted(grid.title)}." for other in others
        )
        return structs.replace(contents, remarks=contents.remarks + unread)

    def _is_table(self, grid: spreadsheets.Grid) -> bool:
        """A party may have a column such as `total` too, but none that is headed with dice."""
        headings = [spreadsheets.heading_key(heading) for heading in grid.headings]
        parts = set(map(row_key, headings))
        of_a_party = party.fields_by_heading(self.rules).keys() & headings
        if "roll" in parts:
            return bool(self.table or not of_a_party or any(map(dice_in, headings)))
        # A party may be numbered too, but then it has names and nothing that a row has.
        is_worded = bool(self.table) or "text" in parts or "name" not in headings
        return is_worded and not of_a_party and bool(grid.rows and roll_columns(grid))

    def _table(self, written: WrittenTable) -> Contents:
        return read_table(written, self.rules, self.table, self._stem, self.own_tables)
