import json

import pytest

from witsend.core.errors import InvalidInput
from witsend.formats.yaml_files import line_of, load_yaml, load_yaml_file


def test_words_and_times_stay_as_typed():
    loaded = load_yaml("[no, 1:30, 007, 4-5, 2027-01-02, 1e3, .nan, '12', 12, -2, 0.3, 1e-6, True, null]")
    assert loaded == ["no", "1:30", "007", "4-5", "2027-01-02", "1e3", ".nan", "12", 12, -2, 0.3, 1e-6, True, None]


def test_keys_and_items_know_their_lines():
    loaded = load_yaml("# a night\nrules: cypher\nsteps:\n  - {do: rest}\n\n  - do: wait\n    duration: 1h\n")
    steps = loaded["steps"]
    assert [line_of(loaded, "rules"), line_of(steps, 1), line_of(steps[1], "duration")] == [2, 6, 7]
    assert line_of(steps[1], "absent") == line_of(steps[1]) == 6
    assert line_of({"plain": 1}, "plain") is None


def test_a_merged_mapping_gives_way_to_own_keys():
    assert load_yaml("- &a {x: 1, y: 2}\n- {y: 3, <<: *a}")[1] == {"x": 1, "y": 3}


def test_json_with_tabs_and_escapes():
    party = {"party": [{"name": "Zoë \N{GHOST}", "iq": 12}]}
    assert load_yaml(json.dumps(party, indent="\t")) == party


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_windows_line_ends(encoding):
    assert load_yaml("name: Zoë\r\niq: 12\r\n".encode(encoding)) == {"name": "Zoë", "iq": 12}


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
LADDER = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("a: 1\nb: 2\na: 3", "line 3: 'a' is given twice .also on line 1", id="twice"),
        pytest.param("a: [1,\nb: }", "line 2: This is not YAML", id="broken"),
        pytest.param("a: \x00", "not YAML", id="control character"),
        pytest.param("a: !!python/name:os.getcwd", "tag", id="tag"),
        pytest.param("a: 1\n---\nb: 2", "line 2: A second document", id="two documents"),
        pytest.param("&a [*a]", "No anchor", id="cycle"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(LADDER, "nested too deeply", id="deep by aliases"),
        pytest.param(LAUGHS, "too many values", id="wide by aliases"),
        pytest.param("#" * 1_000_001, "at most 1 MB", id="large"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InvalidInput, match=message):
        load_yaml(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"night\.yaml cannot be read"):
        load_yaml_file(tmp_path / "night.yaml")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("steps:\n\t- {do: fear}", "Use spaces in place of tabs"),
        ("steps:\n  - {do: fear, when: {sp: > 5}}", "Put quotes around a test"),
    ],
)
def test_a_usual_slip_comes_with_its_fix(text, advice):
    with pytest.raises(InvalidInput, match=f"line 2: .*{advice}"):
        load_yaml(text)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_chats_fence_is_dropped_and_lines_keep_their_numbers(ending):
    loaded = load_yaml(ending.join(["```yaml", "rules: stability", "steps: [fear]", "```", ""]).encode())
    assert loaded == {"rules": "stability", "steps": ["fear"]}
    assert line_of(loaded, "steps") == 3
