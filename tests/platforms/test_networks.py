"""`--lan` and `--public-url`, with a real second network and a real proxy. Nothing leaves this computer."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
import trustme

from tests.terminal import Terminal
from tests.web.serving import home, listening, running, seat_of

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem;
    location / {{ proxy_pass {table}; {host} }}
  }}
}}
"""
IN_A_NAMESPACE = "WITSEND_TEST_NAMESPACE"


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"It needs {what}.")


def play_from_a_phone(gm, phone, campaign):
    """The phone joins by the link on the GM's page, sees an event as it happens, and may write. Gives the link."""
    link = re.search(r"https?://[^\s\"<]+/join/[^\s\"<]+", gm.get(f"/players/{seat_of('Ada')}").text)[0]
    joined = phone.get(link)
    assert joined.status_code == 303
    with listening(phone, home("Ada")) as events:
        next(events)
        campaign.do("battle", "Ada")
        assert "Battle" in next(events)[1]
    assert phone.post(f"{home('Ada')}/pause").is_success
    assert phone.post(f"{home('Ada')}/pause", headers={"Origin": "https://elsewhere.example"}).status_code == 403
    assert phone.get("/").status_code in (303, 403)
    return link, joined.headers["set-cookie"]


@pytest.mark.skipif(sys.platform != "linux", reason="The proxy is set up for Linux.")
@pytest.mark.parametrize("host", ["proxy_set_header Host $http_host;", ""], ids=["its own host", "nginx's default"])
def test_behind_a_proxy_with_https(tmp_path, campaign, host):
    need(nginx := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    authority.configure_trust(trust)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    public = f"https://localhost:{port}"
    with running(Terminal(tmp_path), "serve", "--public-url", public) as (gm, _, _):
        settings = NGINX.format(port=port, table=str(gm.base_url).rstrip("/"), host=host)
        (tmp_path / "nginx.conf").write_text(settings, "utf-8")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                while not (tmp_path / "nginx.pid").exists() and proxy.poll() is None:
                    time.sleep(0.05)
                options = {"verify": trust, "trust_env": False, "timeout": 8}  # less than the stream's heartbeat
                with httpx.Client(base_url=public, headers={"Origin": public}, **options) as phone:
                    link, cookie = play_from_a_phone(gm, phone, campaign)
            finally:
                proxy.kill()
    assert link.startswith(public)
    assert ("secure" in cookie.lower()) == bool(host)  # without its own host, it cannot be told from this computer


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has network namespaces.")
def test_on_a_local_network(request, tmp_path, campaign):
    """It runs itself again in a network namespace of its own, which has a made-up Wi-Fi and no way out."""
    if not os.environ.get(IN_A_NAMESPACE):
        apart = ["unshare", "--map-root-user", "--net"]
        need(shutil.which("ip") and subprocess.call([*apart, "true"]) == 0, "ip, and leave to make a namespace")
        again = [*apart, sys.executable, "-m", "pytest", "-q", f"{Path(__file__)}::{request.node.name}"]
        subprocess.run([*again, f"--basetemp={tmp_path / 'apart'}"], env=os.environ | {IN_A_NAMESPACE: "1"}, check=True)
        return
    commands = ("link set lo up", "link add wifi type veth peer name air", "address add 192.168.7.20/24 dev wifi")
    for command in (*commands, "link set wifi up", "link set air up"):
        subprocess.run(["ip", *command.split()], check=True)
    with running(Terminal(tmp_path), "serve", "--lan") as (gm, _, _):
        origin = f"http://192.168.7.20:{gm.base_url.port}"
        with httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=30) as phone:
            assert play_from_a_phone(gm, phone, campaign)[0].startswith(origin)
            assert phone.get("/", headers={"Host": "rebound.example"}).status_code == 400
