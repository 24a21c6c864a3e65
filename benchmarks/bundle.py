"""The size of the bundled program, and its start-up time beside the installed command's.

python benchmarks/bundle.py    # after `python3 dev.py bundle`
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import httpx
from timing import WITSEND, medians, process

FOLDER = Path(__file__).parents[1] / "dist" / "witsend"


def first_page(program: object, home: str) -> None:
    """From the double-click until the start page has arrived. The browser's own start is left out."""
    folders = ("XDG_CONFIG_HOME", "XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_PERSONAL")
    user = os.environ | dict.fromkeys(folders, home) | {"BROWSER": "true"}
    with subprocess.Popen([str(program), "app"], env=user, stdout=subprocess.PIPE, text=True) as running:
        link = re.search(r"http://\S+", running.stdout.readline())[0]
        with httpx.Client(follow_redirects=True, trust_env=False, verify=False) as browser:
            browser.get(link).raise_for_status()
        running.kill()


if __name__ == "__main__":
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*") if file.is_file())
    print(f"{size / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory() as home:
        programs = {"bundled": FOLDER / "witsend", "installed": WITSEND}
        contenders = {f"--version, {kind}": process(program, "--version") for kind, program in programs.items()}
        contenders |= {f"start page, {kind}": lambda one=one: first_page(one, home) for kind, one in programs.items()}
        for name, seconds in medians(contenders, rounds=5).items():
            print(f"{name}: {seconds:.2f} s")
