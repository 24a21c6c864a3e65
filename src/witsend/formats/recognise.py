"""Telling from its content what a file is, and handing it to the right reader."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PureWindowsPath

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
from witsend.formats.files import text_of
from witsend.formats.tables import files as table_files
from witsend.formats.tables import foundry as roll_table
from witsend.formats.tables.checking import WrittenTable, read_table

_WHAT_WE_READ = (
    "Import takes characters from GCS, GCA5 and Foundry, a spreadsheet with a 'name' column and sheet fields, "
    "a roll table with a 'roll' column or 'rows:', and YAML with 'horrors:'."
)
_NOT_READ = {
    b"SQLite format 3\0": "It is a database, perhaps a campaign. Open a campaign with -c.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file. Save it as xlsx or CSV, without a password.",
    b"%PDF": "It is a PDF. Import the file that it was printed from, or put its numbers in a spreadsheet.",
}
_CODE_PAGE = "It is not Unicode, so it was read as Windows-1252. If accents are wrong, save it as xlsx or CSV UTF-8."
_JSON = re.compile(r'\s*(\{\s*("|\}|<<<<<<<|$)|\[\s*([\[\]{"\d]|$))')
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_OUR_YAML = re.compile(
    r"""(^|[\r{,])[ \t]{0,20}["']?(horrors|rows|steps)["']? ?:[ \t]*([\r\[{#&]|$)""", re.MULTILINE | re.IGNORECASE
)


class Reading(Struct, frozen=True):
    """What is known of a file before it is opened."""

    filename: str
    rules: AnyRuleSet
    options: Declared
    table: str | None

    def of(self, content: bytes) -> Contents:
        for start, message in _NOT_READ.items():
            if content.startswith(start):
                raise InvalidInput(message)
        if content.startswith(b"PK\x03\x04"):
            return self._grids(spreadsheets.workbook_grids(content, self._known_headings()))
        text = text_of(content)
        if not text.strip():
            raise InvalidInput("It is empty.")
        if _JSON.match(text):
            return self._json(text)
        if _XML.match(text):
            return self._xml(text)
        if _OUR_YAML.search(text):
            return self._yaml(text)
        contents = self._grids(spreadsheets.text_grids(text, self._known_headings()))
        in_code_page = not text.isascii() and len(text) == len(content)
        return structs.replace(contents, remarks=contents.remarks + (_CODE_PAGE,) * in_code_page)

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
        if document.first("horrors", "rows", "steps"):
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
        from witsend.formats.horrors import check_rules, read_horrors
        from witsend.formats.yaml_files import key_for, load_yaml

        document = load_yaml(text)
        if not isinstance(document, Mapping):
            raise InvalidInput(f"It is YAML of a kind that we do not know. {_WHAT_WE_READ}")
        check_rules(document, self.rules)
        if key_for("rows", document):
            return self._table(table_files.table_in_yaml(document))
        if horrors := key_for("horrors", document):
            return Contents("saved horrors", horrors=read_horrors(document[horrors], self.rules))
        raise InvalidInput("It looks like a scenario, and has no horrors to import. Run it with 'witsend forecast'.")

    def _known_headings(self) -> spreadsheets.KnownHeading:
        of_a_party = {*party.NAME_HEADINGS, *party.fields_by_heading(self.rules)}
        return lambda heading: heading in of_a_party or table_files.row_key(heading) is not None

    def _grids(self, grids: list[spreadsheets.Grid]) -> Contents:
        if not grids:
            raise InvalidInput(f"It is not a kind of file that we know. {_WHAT_WE_READ}")
        grid, *others = sorted(grids, key=lambda grid: self._is_table(grid) != bool(self.table))
        if self._is_table(grid):
            contents = self._table(table_files.table_in_grid(grid))
        else:
            contents = party.read_party(grid, self.rules, self.options)
        unread = tuple(
            f"The worksheet {quoted(other.title)} was not read, only {quoted(grid.title)}." for other in others
        )
        return structs.replace(contents, remarks=contents.remarks + unread)

    def _is_table(self, grid: spreadsheets.Grid) -> bool:
        """A party may have a column such as `total` too, but no table has one for a field of the sheet."""
        headings = [spreadsheets.heading_key(heading) for heading in grid.headings]
        of_a_party = party.fields_by_heading(self.rules).keys() & headings
        return "roll" in map(table_files.row_key, headings) and bool(self.table or not of_a_party)

    def _table(self, written: WrittenTable) -> Contents:
        return read_table(written, self.rules, self.table, self._stem)
