import pytest

from tests.terminal import WITSEND, Terminal


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    (tmp_path / "fen.yaml").write_text(terminal("forecast --example demonlord"), encoding="utf-8")
    return terminal


def test_the_report_leads_with_the_answer_and_the_files_are_written(terminal, tmp_path):
    title, answer, *_ = terminal("forecast fen.yaml --html fen.html --chart fen.SVG").splitlines()
    assert title.startswith("The Bell Under Harrow Fen")
    assert answer.startswith("A long-term madness: the chance")
    assert answer in (tmp_path / "fen.html").read_text(encoding="utf-8")
    assert b"<svg" in (tmp_path / "fen.SVG").read_bytes()


def test_the_campaign_in_the_folder_gives_the_party(terminal, tmp_path):
    terminal("demo --rules cypher")
    (tmp_path / "short.yaml").write_text("steps: [{use: Whispers}]")
    result = terminal.json("forecast short.yaml --simulate 100")
    assert (result["method"], result["runs"]) == ("simulated", 100)
    assert list(result["characters"]) == list(terminal.json("status")["characters"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.yaml", "cannot be read"),
        ("fen.yaml --simulate 0", "1 to 1,000,000 runs"),
        ("fen.yaml --chart fen.gif", ".svg or .png"),
        ("fen.yaml --html fen.yaml", "would destroy"),
        ("fen.yaml --html nowhere/fen.html", "no folder nowhere"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(terminal, tmp_path, arguments, message):
    finished = terminal.run(f"forecast {arguments}")
    assert finished.returncode == 1
    assert message in finished.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["fen.yaml"]


def test_a_report_replaces_only_a_web_page(terminal, tmp_path):
    (tmp_path / "ada.gcs").write_text("a sheet", encoding="utf-8")
    assert "is not a web page" in terminal.run("forecast fen.yaml --html ada.gcs").stderr
    assert (tmp_path / "ada.gcs").read_text(encoding="utf-8") == "a sheet"


def test_long_work_shows_a_bar_and_ctrl_c_stops_it_cleanly(terminal, tmp_path):
    pexpect = pytest.importorskip("pexpect")
    (tmp_path / "long.yaml").write_text("rules: demonlord\nparty: [{name: Ada}]\nsteps: [{do: horror, repeat: 500}]")
    arguments = ["forecast", "long.yaml", "--simulate", "1000000", "--html", "long.html"]
    child = pexpect.spawn(WITSEND, arguments, cwd=tmp_path, env=terminal.environment, encoding="utf-8", timeout=60)
    for _ in range(3):
        child.expect(r"Simulating .*?%")
    child.sendintr()
    said = child.read()
    child.close()
    assert (child.exitstatus, said.split()[-1]) == (1, "Aborted!")
    assert "Traceback" not in said
    assert not (tmp_path / "long.html").exists()


def test_a_report_never_replaces_a_campaign_that_is_not_the_one_in_use(terminal, tmp_path):
    terminal("new old.bak --rules cypher")
    assert "would destroy a campaign" in terminal.run("forecast fen.yaml --html old.bak").stderr
    terminal("-c old.bak check")


def test_the_example_is_forecast_if_there_is_something_to_do_with_it(terminal, tmp_path):
    assert terminal("forecast --example demonlord --html fen.html").startswith("The Bell Under Harrow Fen")
    assert "<h1>The Bell" in (tmp_path / "fen.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "forecast",
        "forecast fen.yaml --example cypher",
        "forecast --schema --html fen.html",
        "forecast fen.yaml --schema",
        "compare fen.yaml --example",
        "compare --print-mapping --chart fen.png",
    ],
)
def test_no_option_is_ignored(terminal, line):
    finished = terminal.run(line)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert "Traceback" not in finished.stderr
