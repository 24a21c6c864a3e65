"""Workbooks that LibreOffice Calc really saved, from text that it read as if someone had typed it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.formats.making import contents_of, refusal_of

PARTY = """Our party
Name,IQ,Will,Combat reflexes,Traits
Zoë,12,=B3-1,TRUE,"Greed (9), Loner"
Bram,1.0E+01,,FALSE,
Total,=SUM(B3:B4),,,
"""
TABLE = """d20,Madness,Duration
1 to 3,Frozen,1d10 x 10 hours
{typed_as_a_date},Café voices,
6,Weeps,Permanent
7 or more,Runs,
"""
TYPED = {"party": PARTY, "table": TABLE.format(typed_as_a_date="2026-04-05"), "plus": "d6,name\n1+,Runs\n"}
# Commas, double quotes, UTF-8, from line 1, American English, dates and the like detected, formulas worked out.
AS_IF_TYPED = "CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    if not (soffice := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("LibreOffice's soffice is not on the PATH.")
    folder = tmp_path_factory.mktemp("libreoffice")
    for name, text in TYPED.items():
        Path(folder, f"{name}.csv").write_text(text, "utf-8")
    options = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", f"--infilter={AS_IF_TYPED}"]
    files = [f"{name}.csv" for name in TYPED]
    subprocess.run([soffice, *options, "--convert-to", "xlsx", *files], cwd=folder, check=True, timeout=240)
    return {name: Path(folder, f"{name}.xlsx").read_bytes() for name in TYPED}


def test_a_party_with_formulas_and_truth_values(saved):
    zoe, bram = contents_of(saved["party"]).characters
    assert (zoe.name, zoe.sheet["will"], zoe.sheet["combat_reflexes"]) == ("Zoë", 11, True)
    assert list(map(str, zoe.sheet["traits"])) == ["Greed (9)", "Loner"]
    assert bram.sheet == {"iq": 10, "combat_reflexes": False}


def test_a_table_in_which_a_range_became_a_date(saved):
    assert contents_of(saved["table"]).tables == contents_of(TABLE.format(typed_as_a_date="4-5")).tables


def test_a_plus_that_was_dropped_is_named_as_the_cause(saved):
    assert "write '1 or more'" in refusal_of(saved["plus"])
