from tests.docs.limits.stated import MB, missing_from
from witsend.core import limits
from witsend.formats import documents, files, spreadsheets, yaml_files


def test_the_limits_in_files_md_are_those_in_the_code():
    stated = [
        f"unpacked | {limits.MAX_FILE_BYTES // MB} MB",
        f"| {files.MAX_PIECES:,} values or tags",
        f"| {documents.MAX_DEPTH} levels",
        f"| {yaml_files.MAX_YAML_BYTES // MB} MB, {yaml_files.MAX_NESTING} levels",
        f"and {yaml_files.MAX_VALUES:,} values",
        f"| CSV | {spreadsheets.MAX_CSV_BYTES // MB} MB",
        f"| {spreadsheets.MAX_ROWS:,} rows and {spreadsheets.MAX_WORKSHEETS} worksheets",
        f"first {spreadsheets.MAX_TITLE_ROWS} rows. Only {spreadsheets.MAX_COLUMNS} columns",
        f"| A party | {limits.MAX_PARTY} characters",
        f"of a character | {limits.MAX_LIST_LENGTH:,} |",
    ]
    assert missing_from("files.md", stated) == []
