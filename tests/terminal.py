"""The installed `witsend` command, as a GM's shell would run it."""

import json
import os
import shlex
import shutil
import subprocess
import sysconfig

WITSEND = shutil.which("witsend", path=sysconfig.get_path("scripts"))


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("WITSEND", "NO_COLOR"))
        }
        self.environment["PYTHONIOENCODING"] = "utf-8"

    def run(self, line, **environment):
        return subprocess.run(
            [WITSEND, *shlex.split(line)],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def __call__(self, line, **environment):
        finished = self.run(line, **environment)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def counters(self, name):
        return self.json("status")["characters"][name]["counters"]
