"""As much of Discord's HTTP API as logging in needs, on this computer."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import discord

TOKEN = "not-a.real_token"
_USER = {"id": "1", "username": "Keeper", "discriminator": "0", "avatar": None}
_APPLICATION = {"id": "2", "name": "Keeper", "description": "", "icon": None, "verify_key": "", "owner": _USER}
_ANSWERS = {
    "/users/@me": _USER,
    "/oauth2/applications/@me": _APPLICATION | {"bot_public": True, "bot_require_code_grant": False},
}


@contextmanager
def stand_in_for_discord(monkeypatch, tls=None):
    """It lets TOKEN in, unless its `refusal` is set to a status."""

    class Api(BaseHTTPRequestHandler):
        refusal, heard = None, []

        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.heard.append(self.headers["Authorization"])
            status = self.refusal or (200 if self.heard[-1] == f"Bot {TOKEN}" else 401)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(_ANSWERS.get(self.path, []) if status == 200 else {"message": "No"}).encode())

        do_PUT = do_GET  # noqa: N815

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(discord.http.Route, "BASE", address)
        yield Api
        server.shutdown()
