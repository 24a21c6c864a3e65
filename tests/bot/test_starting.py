"""`witsend bot` before it reaches the gateway. Discord's API is a local stand-in, so no test leaves this machine."""

import logging
import ssl
import sys

import platformdirs
import pytest
import trustme
from click.testing import CliRunner

from tests.bot.api import TOKEN, stand_in_for_discord
from witsend.bot.bindings import BindingFile
from witsend.cli import witsend


@pytest.fixture
def api(monkeypatch):
    with stand_in_for_discord(monkeypatch) as api:
        api.refusal = 401
        yield api


@pytest.fixture
def run(api, campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_config_path", lambda *arguments, **named: tmp_path / "config")
    monkeypatch.setattr(logging.root, "handlers", list(logging.root.handlers))
    return lambda *more, token=TOKEN: CliRunner().invoke(
        witsend, ["-c", str(campaign.path), "bot", *more], env={"WITSEND_DISCORD_TOKEN": token}, catch_exceptions=False
    )


def test_a_missing_extra_says_how_to_install_it_and_help_does_without(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    monkeypatch.delitem(sys.modules, "witsend.cli.bot", raising=False)
    result = run()
    assert result.exit_code == 1
    assert 'pipx install --force ".[discord]"' in result.output
    assert "Play on Discord" in CliRunner().invoke(witsend, ["--help"]).output


@pytest.mark.parametrize("token", [None, "", "two\nlines"])
def test_a_missing_token_says_where_to_get_one(run, api, token):
    result = run(token=token)
    assert (result.exit_code, api.heard) == (1, [])
    assert "WITSEND_DISCORD_TOKEN is not" in result.output
    assert "Reset Token" in result.output


@pytest.mark.parametrize(("status", "complaint"), [(401, "Discord rejected the token"), (403, "could not connect")])
def test_a_refusal_is_explained_and_the_token_is_written_nowhere(run, api, tmp_path, caplog, status, complaint):
    api.refusal = status
    caplog.set_level(logging.DEBUG, "discord")
    result = run()
    assert (result.exit_code, api.heard) == (1, [f"Bot {TOKEN}"])
    assert complaint in result.output
    assert "/users/@me" in caplog.text
    assert TOKEN not in result.output + caplog.text
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_network(run, monkeypatch):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with stand_in_for_discord(monkeypatch, tls) as impostor:
        assert ("does not trust the certificate" in run().output, impostor.heard) == (True, [])


def test_a_damaged_binding_is_named_and_unbind_forgets_it(run, campaign, tmp_path):
    file = BindingFile(tmp_path / "config", campaign.path)
    file.write(b"{")
    assert "--unbind" in run().output
    assert "rejected the token" in run("--unbind").output
    assert file.read() is None
