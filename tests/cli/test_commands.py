import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.terminal import WITSEND
from witsend import Campaign
from witsend.cli.terminal import shell_word


def test_status_json_holds_every_sheet_field(terminal, campaign):
    status = terminal.json("status")
    ada = status["characters"]["Ada"]
    assert (status["rules"], status["pending"], ada["conditions"]) == ("stability", [], [])
    assert {"iq": 12, "will": 11, "per": 12, "base_sp": 12, "grit": 0, "unfazeable": False}.items() <= ada[
        "sheet"
    ].items()


def test_exceptions_flags_and_faces(terminal, campaign):
    said = terminal("do fear all --body Mutilated --in_combat --for ad:victim=loved --for Bram:alone --dice 14,4+5+3")
    assert "-4 victim is a loved one" in said
    assert "rolled 12 (4+5+3) against 12" in said


def test_a_choice_stays_pending_away_from_a_terminal_and_is_answered_later(terminal, campaign):
    assert "witsend answer" in terminal("do lose Bram --sp 9 --dice 15")
    assert terminal.json("status")["pending"][0]["character"] == "Bram"
    terminal("answer bram breakdown=lsp --dice 2")
    assert terminal.counters("Bram") == {"sp": -3, "lsp": 4}


def test_a_saved_horror_takes_its_events_options(terminal, campaign):
    terminal("horror save fear 'Ghoul pack' --modifier -2 --dark")
    assert "against 9 (Will 11, -2" in terminal("do ghoul Ada --no-dark --dice 9")
    assert "Ghoul pack" in terminal("do --help")


def test_amend_changes_nothing_until_it_is_confirmed(terminal, campaign):
    campaign.do("fear", "Ada", dice=16)
    asked = terminal.run("amend 4 --roll Ada=5")
    assert (asked.returncode, "SP 10 to 11" in asked.stdout, campaign.last_entry()) == (1, True, 4)
    terminal("amend 4 --roll Ada=5 --yes")
    assert terminal.counters("Ada")["sp"] == 11


def test_undo_does_not_take_back_someone_elses_work_unasked(terminal, campaign):
    campaign.used_by(author="Ada's player").do("battle", "Ada")
    assert "done by Ada's player" in terminal.run("undo").stderr
    assert terminal.counters("Ada")["sp"] == 11
    assert "Battle (Ada)" in terminal("undo --yes")


def test_the_log_as_a_player_leaves_secrets_out(terminal, campaign):
    terminal("do battle Ada --secret --note 'the traitor'")
    terminal("do disturbance Ada --private")
    assert [report["title"] for report in terminal.json("log --as Ada")] == ["Disturbance"]
    assert terminal.json("log --as screen") == []


@pytest.mark.parametrize(
    "line", ["do battle Ada --secret --private", "set Ada sp=1 --private --secret", "amend 2 --secret --public --yes"]
)
def test_a_secret_is_not_told_because_of_a_second_flag(terminal, campaign, line):
    before = campaign.revision()
    assert "Leave one out" in terminal.run(line).stderr
    assert campaign.revision() == before


@pytest.mark.parametrize(("flag", "audience"), [("--secret", "gm"), ("--private", "player"), ("--public", "table")])
def test_amend_changes_who_learns_of_an_entry(terminal, campaign, flag, audience):
    entry = campaign.do("battle", "Ada", audience="player" if audience == "gm" else "gm").entry
    terminal(f"amend {entry} {flag} --yes")
    assert campaign.amendable(entry).command.audience == audience


def test_the_campaign_is_the_option_then_the_variable_then_the_only_file(terminal, campaign):
    Campaign.create(terminal.folder / "other.witsend", "cypher")
    assert "several campaigns" in terminal.run("status").stderr
    assert "(cypher)" in terminal("status", WITSEND_CAMPAIGN="other.witsend")
    assert "(stability)" in terminal("-c nightfall status", WITSEND_CAMPAIGN="other.witsend")
    assert "Fear roll" in terminal("do fear Ada -c nightfall")


@pytest.mark.parametrize(
    "line",
    [
        "odds fear Ada --dice 9 --seed 1 --secret",
        "rules S15",
        "rules sheet",
        "cost dread --level 14",
        "cost sheet Ada",
        "options",
        "horror",
        "table",
        "night",
        "check",
        "undo",
        "remove Ada",
    ],
)
def test_whatever_reports_does_so_in_words_and_in_json(terminal, campaign, line):
    assert terminal.json(line) is not None
    assert terminal(line.replace("remove Ada", "remove Bram")).strip()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("do fear Ada --dice 19", "19 cannot be rolled on 3d6"),
        ("do fear Cleo", "no character 'Cleo'"),
        ("do fear Ada --modifer 1", "Did you mean '--modifier'"),
        ("do fear Ada --boons 1", "Choose from: --"),
        ("do horror Ada", "Choose from: fear, disturbance"),
        ("do fear", "Missing argument"),
        ("do rest Ada --duration 8", "not a duration"),
        ("do fear Ada --for victim=loved", "does not say who"),
        ("do fear Ada modifier=-3", "write '--modifier=-3'"),
        ("do fear Ada --modifier 1 --modifier 2", "given twice"),
        ("new '' --rules stability", "needs a name"),
        ("add Cleo iq", "not NAME=VALUE"),
        ("add Cleo iq=1 IQ=2", "given twice"),
        ("set Ada", "Nothing was given to change"),
        ("set sp=3", "Say who"),
        ("set Ada --end dazed", "no condition 'dazed'"),
        ("answer", "Nothing is pending"),
        ("amend 99999999999999999999 --strike", "There is no entry"),
        ("import missing.gcs", "missing.gcs"),
        ("new nightfall --rules stability", "already exists"),
        ("new other --rules gurps", "Choose from: stability"),
        ("-c . status", "cannot be read"),
        ("-c missing status", "no campaign at missing.witsend"),
        ("stauts", "Did you mean 'status'"),
    ],
)
def test_bad_input_gets_a_clear_error_and_changes_nothing(terminal, campaign, line, message):
    before = campaign.path.read_bytes()
    finished = terminal.run(line)
    assert finished.returncode != 0
    assert message in finished.stderr
    assert "Traceback" not in finished.stderr
    assert [path for path in terminal.folder.iterdir() if path.is_file()] == [campaign.path]
    assert campaign.path.read_bytes() == before


def test_users_text_cannot_drive_the_terminal(terminal, campaign):
    campaign.do("battle", "Ada", note="\x1b]0;owned\x07\r#9 forged")
    assert not set("\x1b\x07\r") & set(terminal("log"))


def test_a_console_that_is_not_utf8_gets_plain_bars_and_no_crash(terminal, campaign):
    campaign.add("Zoë 月")
    assert "Zo? ?" in (said := terminal("status", PYTHONIOENCODING="ascii")) or "Zoë 月" in said
    assert "##########" in said


@pytest.mark.parametrize(
    ("words", "offered"),
    [("do fea", "fear"), ("do fear b", "Bram"), ("do fear --body mu", "mutilated"), ("und", "undo")],
)
def test_tab_completion(terminal, campaign, words, offered):
    typed = {"COMP_WORDS": f"witsend {words}", "COMP_CWORD": str(len(words.split()))}
    assert terminal("", _WITSEND_COMPLETE="bash_complete", **typed).split() == [f"plain,{offered}"]


def test_a_name_can_look_like_a_field(terminal, campaign):
    terminal("add E=mc2")
    terminal("set E=mc2 sp=9")
    terminal("do battle E=mc2")
    assert terminal.counters("E=mc2")["sp"] == 8


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{} status >&-", ""),
        ("{} status --json >&-", ""),
        ("{} status >/dev/full", "No space left"),
        ("mkdir gone; cd gone; rmdir ../gone; {} -c ../nightfall status", "no campaign"),
    ],
)
def test_nowhere_to_write_or_to_stand_is_no_crash(terminal, campaign, line, message):
    said = subprocess.run(line.format(WITSEND), shell=True, cwd=terminal.folder, capture_output=True, text=True).stderr
    assert message in said
    assert "Traceback" not in said


def test_version(terminal):
    assert version("witsend") in terminal("--version")


def test_the_demo_reports_in_json_too(terminal):
    assert terminal.json("demo --rules cypher")["rules"] == "cypher"


def test_a_value_that_starts_with_a_dash_does_not_name_a_campaign(terminal, campaign):
    assert terminal.json("do battle Ada --note '-2 for the corpse'")["note"] == "-2 for the corpse"


def test_amend_takes_dice_in_several_options_as_do_does(terminal, campaign):
    campaign.add("Cleo")
    entry = campaign.do("fear", "Cleo", dice=9).entry
    terminal(f"amend {entry} --who Ada --who Bram --dice 7 --dice 8 --yes")
    assert [telling.facts[0].total for telling in campaign.log()[entry - 1].results] == [7, 8]


@pytest.mark.parametrize("name", ["St. Mary", "act 1.2"])
def test_a_campaign_with_a_dot_in_its_name_is_found_afterwards(terminal, name):
    terminal(f"new '{name}' --rules cypher")
    assert terminal("status").startswith(f"{name} (cypher)")


@pytest.mark.parametrize("words", ["do fear a", "cost nonsense a", "-c missing do f"])
def test_tab_completion_with_nothing_to_go_on_is_silent(terminal, words):
    typed = {"COMP_WORDS": f"witsend {words}", "COMP_CWORD": str(len(words.split()))}
    finished = terminal.run("", _WITSEND_COMPLETE="bash_complete", **typed)
    assert (finished.stdout, finished.stderr) == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_a_file_name_in_another_encoding_is_no_crash(terminal):
    Campaign.create(terminal.folder / "caf\udce9.witsend", "stability")
    for line in ("export recap", "export sheet", "export json -o \udce9.json", "restore \udce9.json \udce9.copy"):
        assert terminal.json(line)["file"]
    assert terminal.json("horror save fear Ghoul --file \udce9.yaml")["file"] == "\ufffd.yaml"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_a_forecast_needs_no_stream_for_errors(terminal, campaign):
    (terminal.folder / "short.yaml").write_text("steps: [{do: battle}]")
    finished = subprocess.run(
        f"{WITSEND} forecast short.yaml 2>&-", shell=True, cwd=terminal.folder, stdout=subprocess.PIPE
    )
    assert b"The odds are exact" in finished.stdout


def test_suggested_commands_are_quoted_as_windows_reads_them(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(map(shell_word, ["The drowned", r"C:\games\a.witsend"])) == ['"The drowned"', r"C:\games\a.witsend"]
