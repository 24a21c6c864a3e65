"""The system's own WebKit and Firefox, which Playwright cannot drive. Both take the commands of W3C WebDriver."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

ENTER = "\ue007"
_PATIENCE = 30


class DriverError(Exception):
    pass


class Browser:
    """Elements are found by XPath. Each action waits until it can be done."""

    def __init__(self, command):
        self._command = command

    def open(self, url):
        self._command("Navigate", url=url)

    def run(self, script):
        return self._command("ExecuteScript", script=script, args=[])

    def click(self, xpath):
        time.sleep(0.45)  # or it could count as the second half of a double tap
        eventually(lambda: self._command("ElementClick", id=self._find(xpath)) or True)

    def press(self, label):
        self.click(f"(//dialog[@open]//button | //button[not(//dialog[@open])])[contains(., '{label}')]")

    def type(self, xpath, text):
        eventually(lambda: self._command("ElementSendKeys", id=self._find(xpath), text=text) or True)

    def shows(self, selector, text):
        eventually(lambda: text in self.run(f"return document.querySelector('{selector}')?.innerText ?? ''"))

    def _find(self, xpath):
        return next(iter(self._command("FindElement", using="xpath", value=xpath).values()))


def eventually(attempt):
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(DriverError, OSError, httpx.TransportError):
            if result := attempt():
                return result
        time.sleep(0.1)
    result = attempt()
    assert result
    return result


@contextmanager
def webkit(folder):
    routes = {
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "FindElement": "element",
        "ElementClick": "element/{id}/click",
        "ElementSendKeys": "element/{id}/value",
    }
    driver, xvfb = _program("WebKitWebDriver", "webkit2gtk-driver"), _program("Xvfb", "xvfb")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with (
        _running([xvfb, "-displayfd", "1", "-screen", "0", "1366x900x24"], folder, stdout=subprocess.PIPE) as screen,
        _running([driver, f"--port={port}"], folder, DISPLAY=f":{int(screen.stdout.readline())}"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=_PATIENCE) as client,
    ):

        def post(path, parameters):
            response = client.post(path, json=parameters)
            if response.is_error:
                raise DriverError(response.text)
            return response.json()["value"]

        session = "/session/" + eventually(lambda: post("/session", {"capabilities": {}}))["sessionId"]
        try:
            yield Browser(lambda name, **values: post(f"{session}/{routes[name].format(**values)}", values))
        finally:
            client.delete(session)


@contextmanager
def firefox(folder):
    """Over Marionette, which is what geckodriver speaks to it: each message is its length, a colon and JSON."""
    program = _program("firefox-esr" if shutil.which("firefox-esr") else "firefox", "firefox-esr")
    (folder / "user.js").write_text('user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);')
    with _running([program, "--headless", "--marionette", "--no-remote", "--profile", folder], folder):
        port = eventually(lambda: (folder / "MarionetteActivePort").read_text())
        with socket.create_connection(("127.0.0.1", int(port)), 2 * _PATIENCE) as link, link.makefile("rb") as replies:

            def receive():
                return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1) or b":", b":")))))

            def command(name, **values):
                message = json.dumps([0, 1, f"WebDriver:{name}", values]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise DriverError(error["message"])
                return result.get("value")

            receive()  # its greeting
            command("NewSession")
            yield Browser(command)


def _program(name, package):
    if not (found := shutil.which(name)):
        pytest.skip(f"There is no {name} on the PATH. On Debian, install {package}.")
    return found


@contextmanager
def _running(command, home, stdout=subprocess.DEVNULL, **environment):
    environment = os.environ | {"HOME": str(home)} | environment
    with subprocess.Popen(command, env=environment, stdout=stdout, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()
