import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.formats.making import bonus, gcs_sheet, refusal_of, workbook
from witsend.core.limits import MAX_FILE_BYTES

pytestmark = pytest.mark.usefixtures("memory_cap")

SHEET = gcs_sheet(
    {"name": "Greed", "cr": 9, "levels": 1, "modifiers": [{"name": "Destabilizing"}], "features": bonus("iq", 1)},
    skills=[{"name": "Meditation", "difficulty": "will/h", "points": 2}],
)
BOOK = workbook(Party=[["name", "iq"], ["Ada", 12]])


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


REFUSED = {
    "It is empty": lambda: b" \n",
    "at most 20 MB": lambda: b"x" * (MAX_FILE_BYTES + 1),
    "nested too deeply": lambda: "[" * 100_000,
    "limit is 100 levels": lambda: "<a>" * 5_000 + "</a>" * 5_000,
    "at most 200,000 values": lambda: "[" + "[]," * 300_000 + "[]]",
    "declares a document type": lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    "JSON is damaged or cut short": lambda: json.dumps(SHEET)[:-20],
    "XML is damaged or cut short": lambda: "<character><IQ>12",
    "damaged workbook": lambda: BOOK[:-200],
    "can unpack to at most": lambda: zipped({"xl/workbook.xml": bytes(MAX_FILE_BYTES + 1)}),
    "no xlsx workbook": lambda: zipped({"content.xml": "<a/>"}),
    "5,000 rows": lambda: "name\n" + "Ada\n" * 6_000,
    "It is too large. The limits": lambda: "name\nAda\n" + "\n" * 6_000 + "Bram",
    "and 100 columns": lambda: workbook(Party=[["name"], ["Ada"], *[[]] * 6_000, ["Bram"]]),
    "at most 1,000 traits": lambda: gcs_sheet(*[{"name": "Luck"}] * 1_001),
    "at most 200 characters": lambda: "name\n" + "Ada\n" * 201,
    "line 2: It holds git conflict markers": lambda: '{\n<<<<<<< HEAD\n"version": 5\n=======\n',
    "GCS template": lambda: {"version": 5, "traits": [{"name": "Luck"}]},
    "GCS skill library": lambda: {"version": 2, "type": "skill_list", "rows": [{"name": "Acting"}]},
    "Load it as an adventure": lambda: "steps:\n  - {do: fear}",
    "It is a database": lambda: b"SQLite format 3\0",
    "not a kind of file that we know": lambda: "Dear diary,\nnothing happened.",
}


@pytest.mark.parametrize("message", REFUSED)
def test_the_file_and_the_cause_are_named(message):
    refusal = refusal_of(REFUSED[message](), filename="mine.dat")
    assert refusal.startswith("mine.dat: ")
    assert message in refusal


def test_importing_the_package_loads_no_reader():
    script = "import sys, witsend.formats; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"ruamel.yaml", "openpyxl", "charset_normalizer", "witsend.formats.recognise"}.isdisjoint(loaded)
