from pathlib import Path

import pytest

from witsend.bot import events as bot_events
from witsend.bot import feed, game, pages
from witsend.bot import forecasts as bot_forecasts
from witsend.cli.odds import MOST_SECONDS
from witsend.core import limits
from witsend.formats import documents, files, spreadsheets, yaml_files
from witsend.planning import comparing, forecasts, neutral, ranges, scenario, variations
from witsend.table import adventures, pauses
from witsend.web import routing
from witsend.web.pages import corrections, events, screen

DOCS = Path(__file__).parents[2] / "docs"
MB = 1_000_000
STATED = {
    "limits.md": [
        f"| {limits.MAX_DICE} dice of {limits.MAX_SIDES} sides |",
        f"| {limits.MAX_NUMBER:,} either side of 0 |",
        f"| {limits.MAX_YEARS} years |",
        f"| A name | {limits.MAX_NAME_LENGTH} characters |",
        f"text | {limits.MAX_TEXT_LENGTH:,} characters |",
        f"| {limits.MAX_LIST_LENGTH:,} items |",
        f"campaign | {limits.MAX_PARTY} |",
        f"horrors in a campaign | {limits.MAX_HORRORS:,} |",
        f"| A total of {limits.MAX_LASTS_ROLL} |",
        f"| A total of {limits.MAX_TABLE_ROLL:,} |",
        f"JSON | {limits.MAX_ARCHIVE_BYTES // MB} MB",
        f"| {limits.MAX_WORK:,} dice and steps",
        f"| {MOST_SECONDS} seconds",
    ],
    "files.md": [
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
    ],
    "scenario-files.md": [f"at most {scenario.MAX_STEPS:,} steps", f"at most {scenario.MAX_CHARACTER_STEPS:,}."],
    "forecasts.md": [f"up to {forecasts.MAX_RUNS:,},"],
    "tuning.md": [f"at most {ranges.MAX_VALUES} values", f"at most {variations.MAX_SIMULATED_STEPS:,}."],
    "comparing.md": [
        f"at most {neutral.MAX_COMPARED_CHARACTERS} characters",
        f"at most {comparing.MAX_OPTION_SETS} sets",
    ],
    "planning-page.md": [f"at most {adventures.MAX_WRITTEN_STEPS} steps", f"at most {adventures.MAX_DEPTH} deep"],
    "web-table.md": [
        f"| {routing.MAX_FORM_BYTES // MB} MB in {routing._MOST_FIELDS:,} fields",
        f"| {routing.MAX_UPLOAD_BYTES // MB} MB in {routing._MOST_FILES} files",
        f"| The latest {screen._MOST_IN_THE_LOG:,} entries",
        f"first {corrections._MOST_ROLLS_EACH}, and {corrections._MOST_ROLLS_IN_ALL:,} in all",
        f"more than {events._SECONDS_FOR_ODDS} seconds",
        f"after {pauses.LAPSES_AFTER_SECONDS // 3600} hours",
    ],
    "discord.md": [
        f"every {game._RETRY_SECONDS} seconds",
        f"away | The latest {game._MOST_NEWS}.",
        f"delete | The latest {feed._MOST_TOPICS} |",
        f"| {pages._MOST_PAGES} messages",
        f"first {pages._FILE_BYTES // MB} MB",
        f"| Suggestions | {pages.MOST_OPTIONS}.",
        f"| {bot_events._SECONDS_FOR_ODDS} seconds",
        f"up to {bot_forecasts._MOST_MINUTES} minutes",
    ],
}


@pytest.mark.parametrize("page", STATED)
def test_the_limits_in_the_manual_are_those_in_the_code(page):
    text = " ".join((DOCS / page).read_text(encoding="utf-8").split())
    assert [words for words in STATED[page] if words not in text] == []
