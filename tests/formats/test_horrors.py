import pytest

from tests.formats.making import contents_of, refusal_of
from witsend.core.errors import InvalidInput
from witsend.formats import read_path
from witsend.formats.horrors import save_horror
from witsend.rules import PACKAGES, rule_set

RULES = rule_set("fearfulness")
GHOULS = RULES.event("fright", {"modifier": -2, "dark": True})


@pytest.mark.parametrize(
    "text",
    [
        "rules: fearfulness\nhorrors:\n  Ghoul pack: {do: fright, modifier: -2, dark: yes}",
        "# ours\rhorrors:\r  Ghoul pack: {do: fright, modifier: -2, dark: true}\r",
        '{"horrors": {"Ghoul pack": {"do": "fright", "modifier": -2.0, "dark": true}}}',
    ],
)
def test_horrors_are_read(text):
    assert contents_of(text, "fearfulness").horrors == {"Ghoul pack": GHOULS}


def test_every_bad_horror_is_reported_with_its_line():
    text = """horrors:
      A: {do: frigt}
      B:
        do: fright
        modifer: 1
      C: fright
      b: {do: fright}
      D: {do: wait}"""
    faults = refusal_of(text, "fearfulness").splitlines()[1:]
    assert [fault.split(": ")[1] for fault in faults] == ["line 2", "line 5", "line 6", "line 7", "line 8"]
    assert "Did you mean 'modifier'" in faults[1]


def test_horrors_for_other_rules_are_refused():
    assert "for the rules 'cypher'" in refusal_of("rules: cypher\nhorrors: {}")


@pytest.mark.parametrize("rules", [*map(rule_set, PACKAGES)], ids=PACKAGES)
def test_saved_horrors_read_back_the_same(tmp_path, rules):
    for name, event in rules.demo.horrors.items():
        save_horror(tmp_path / "new.yaml", name, event, rules)
    assert read_path(tmp_path / "new.yaml", rules).horrors == rules.demo.horrors


@pytest.mark.parametrize("start", ["# Ours\n", "# Ours\nhorrors:\n  Old one: {do: fright}  # act 1\n"])
def test_saving_keeps_comments_and_replaces_by_name(tmp_path, start):
    path = tmp_path / "horrors.yaml"
    path.write_text(start)
    save_horror(path, "Zoë: 1", RULES.event("fright", {}), RULES)
    save_horror(path, "zoë: 1", GHOULS, RULES)
    assert path.read_text("utf-8").startswith(start)
    horrors = read_path(path, RULES).horrors
    assert (horrors["Zoë: 1"], len(horrors)) == (GHOULS, 1 + ("Old one" in start))


@pytest.mark.parametrize(
    "text",
    [
        "name,iq\nAda,12",
        "rules: cypher",
        "horrors: [",
        "shopping: [eggs]",
        "~",
        "horrors:\n---\n",
        "title: 2024-13-45\nhorrors:",
        '{"horrors": {"Old one": {"do": "fright"}}}',
        "rules: fearfulness\nrows: [{roll: 3-18, name: Calm}]",
    ],
)
def test_saving_leaves_any_other_file_alone(tmp_path, text):
    path = tmp_path / "other"
    path.write_text(text)
    with pytest.raises(InvalidInput):
        save_horror(path, "Ghouls", GHOULS, RULES)
    assert path.read_text() == text


def test_keys_can_be_in_any_letter_case(tmp_path):
    path = tmp_path / "bestiary.yaml"
    path.write_text("Rules: Stability\nHorrors:\n  Ghoul: {Do: Fear, Modifier: -2}\n", encoding="utf-8")
    rules = rule_set("stability")
    save_horror(path, "Lull", rules.wait(60), rules)
    assert list(contents_of(path.read_bytes()).horrors) == ["Ghoul", "Lull"]
    assert "It is for the rules 'Stability'" in refusal_of(path.read_bytes(), "cypher")
