"""Letting phones in. Another loopback address stands for the Wi-Fi, so nothing leaves this computer."""

import socket
import sys

import httpx
import pytest

from tests.web.serving import GM, home, listening
from witsend.web import phones
from witsend.web.server import PortInUse, TableServer

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    addresses = ["127.0.0.2"]
    monkeypatch.setattr(phones, "lan_addresses", lambda: tuple(addresses))
    return addresses


def is_open(table, address="127.0.0.2"):
    with socket.socket() as probe:
        return probe.connect_ex((address, table.site.addresses.port)) == 0


def device(table, who):
    origin = table.site.addresses.for_others[0]
    client = httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, follow_redirects=True)
    client.get(table.link(who).removeprefix(table.origin)).raise_for_status()
    return client


def test_phones_are_out_until_the_gm_asks_and_out_again_after(table, gm):
    assert not is_open(table)
    assert "not encrypted" in gm.get("/players").text
    gm.post("/phones", data={"allowed": "true"}).raise_for_status()
    with listening(device(table, "Ada"), home("Ada")) as events:
        assert "Ada" in next(events)[1]
        gm.post("/phones", data={"allowed": "false"}).raise_for_status()
        with pytest.raises(httpx.TransportError):
            list(events)
    assert not is_open(table)
    assert "Let phones join" in gm.get("/players").text


def test_only_the_gm_decides_and_cannot_shut_their_own_device_out(serve, campaign):
    table = serve(campaign, lan=True)
    for path in ("/phones", "/quit"):
        assert device(table, "Ada").post(path, data={"allowed": "false"}).status_code == 403
    assert "shut this device out" in device(table, GM).post("/phones", data={"allowed": "false"}).text
    assert is_open(table)


def test_the_table_follows_the_computer_to_another_network(serve, campaign, networks):
    table = serve(campaign, lan=True)
    with listening(table.client(GM), "/players") as events:
        next(events)
        networks.clear()
        assert "on no network" in next(data for kind, data in events if kind == "page")
    networks.append("127.0.0.3")
    table.server.let_phones_join(True)
    assert (is_open(table), is_open(table, "127.0.0.3")) == (False, True)


def test_a_second_table_cannot_open_to_phones_on_the_first_ones_port(table, tmp_path):
    with pytest.raises(PortInUse):
        TableServer(tmp_path, None, port=table.site.addresses.port, lan=True, config=tmp_path)
