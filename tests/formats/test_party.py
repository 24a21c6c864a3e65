import pytest

from tests.formats.making import character_in, contents_of, refusal_of, workbook
from witsend.formats import FoundCharacter
from witsend.rules.gurps.traits import Trait

CLEAN = 'name,iq,combat_reflexes,traits,sp\nInês,12,true,"Greed (9), Loner",7\nO’Brien,10,,,\n'  # noqa: RUF001
PARTY = (
    FoundCharacter(
        "Inês",
        {"iq": 12, "combat_reflexes": True, "traits": (Trait("Greed", self_control=9), Trait("Loner"))},
        {"sp": 7},
    ),
    FoundCharacter("O\u2019Brien", {"iq": 10}),
)
SEMICOLONS = CLEAN.replace(",", ";").replace('"Greed (9); Loner"', "Greed (9), Loner")
SAVED_AS = {
    "clean": CLEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "Unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "German": SEMICOLONS.replace("12", "12,0").replace("true", "WAHR"),
    "separator hint": "sep=;\n" + SEMICOLONS,
    "titles": '"The Haunting" party, as of May 4, 1926\n\n' + SEMICOLONS,
    "blank rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "blank columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "headings": CLEAN.replace("name,iq,combat_reflexes", " Name , IQ:,Combat\u00a0Reflexes"),
    "spaces": CLEAN.replace(",true,", " , x, ").replace("10,,", "10.0,-,"),
    "total row": CLEAN + "Total,22,,,7\n",
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "Markdown": "|name|iq|combat reflexes|traits|sp|\n|:--|---|---|---|--:|\n"
    + SEMICOLONS.replace(";", "|").partition("\n")[2].replace("Inês", "|Inês").replace("\nO", "\n|O"),
    "written out": CLEAN.replace("iq", "Intelligence").replace("true", "\u2611"),
    "short rows": CLEAN.replace(",,,", ""),
    "decomposed accents": CLEAN.replace("ê", "e\u0302"),
    "xlsx": workbook(
        Notes=[["Remember the dice"]],
        Party=[
            ["Our party"],
            [],
            [None, "NAME", "IQ", "Combat Reflexes", "Traits", "SP"],
            [None, "Inês", 12.0, True, "Greed (9)\nLoner", "7"],
            [None, "O\u2019Brien", 10],
        ],
    ),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_every_way_of_saving_gives_the_same_party(content):
    assert contents_of(content).characters == PARTY


def test_every_bad_cell_is_reported_with_its_row_and_column():
    text = "Party\n\nname,iq,unfazeable,sp\nAda,twelve,maybe\n\nada,10\n,11\nBram,12.5\nCy,10,,11\nDi,9,no,1,2\n"
    count, *faults = refusal_of(text).splitlines()
    assert count == "upload: There are 7 things to mend."
    assert [fault.strip().partition(":")[0] for fault in faults] == [
        "row 4, column B (iq)",
        "row 4, column C (unfazeable)",
        "row 6, column A (name)",
        "row 7, column A (name)",
        "row 8, column B (iq)",
        "row 9",
        "row 10",
    ]


def test_other_columns_are_left_out_and_said_to_be():
    contents = contents_of("Player,Name,Will,Total\nSam,Odo,9,150\n", "demonlord")
    assert contents.characters == (FoundCharacter("Odo", {"will": 9}),)
    assert "column A (Player), column D (Total)" in contents.remarks[0]


def test_a_field_that_is_also_a_counter_goes_on_the_sheet():
    assert character_in("name,fearfulness\nAda,2", "fearfulness") == FoundCharacter("Ada", {"fearfulness": 2})


def test_a_zero_in_a_workbook_is_not_a_blank():
    assert "row 2, column A (name)" in refusal_of(workbook(Party=[["name", "iq"], [None, 0], ["Ada", 1]]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "name,fearlesness\nAda,2",
            "row 1, column B (fearlesness): There is no such field. Did you mean 'fearlessness'",
        ),
        ("name,iq,IQ\nAda,2,3", "same heading"),
        ("who,iq\nAda,2", "No column is headed 'name'"),
        ("name,intellect,edge\nAda,12,1", "No heading is a field of the stability rules"),
        ("name,iq\n", "no characters"),
        ('name,iq\nAda,1\n"Bram,2\nCy,3', "row 3: A quotation mark"),
    ],
)
def test_refusals(text, message):
    assert message in refusal_of(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Иван", "ŞÜKRÜ", "ÉÈÀ", "山田", "Ada ✓"])
def test_a_short_file_in_unicode_is_never_taken_for_a_code_page(name, encoding):
    contents = contents_of(f"name,iq\n{name},12\n".encode(encoding))
    assert (contents.characters[0].name, contents.remarks) == (name, ())


def test_a_code_page_is_pointed_out():
    (remark,) = contents_of("name,iq\nŁukasz,12\n".encode("cp1250")).remarks
    assert "read as Windows-1252" in remark


def test_a_row_that_may_be_a_note_is_pointed_out():
    (remark,) = contents_of("name,iq\nAda,12\n\nAs of Monday\n").remarks
    assert "'As of Monday' in row 4" in remark


def test_a_party_with_bonds():
    found = character_in('Name,Power,CHA,Sanity,Breaking Point,Bonds\nAda,12,9,41,36,"Sister, Partner 8"', "bonds")
    assert (found.sheet["pow"], found.counters) == (12, {"san": 41, "breaking_point": 36})
    assert list(map(str, found.sheet["bonds"])) == ["Sister", "Partner 8"]
