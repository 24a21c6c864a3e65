"""Set up a private environment in .venv, then run the demo or all the checks, or build the program.

python3 dev.py demo [options of `witsend demo`]
python3 dev.py test [options of pytest]
python3 dev.py bundle
"""

# Pythons back to 3.6 have to be able to read this file, so that one which is too old is told so.

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)


def run(program, *arguments):
    print(">", program, *arguments, flush=True)
    status = subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT)
    if status:
        sys.exit(status)


def environment_works():
    """It may have been made by too old a Python, by one that has since gone, or only in part."""
    check = f"import sys, pip; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    try:
        return subprocess.call([PROGRAMS / "python", "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def install(requirement):
    if not environment_works():
        # Links, as `python -m venv` makes them: a copy of uv's, mise's or Homebrew's Python cannot find its library.
        venv.create(PROGRAMS.parent, clear=True, symlinks=os.name != "nt", with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement)


def demo(*options):
    install(".")
    run("witsend", "demo", *options)


def test(*options):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start the command hundreds of times
    install(".[test]")
    run("ruff", "format", "--check")
    run("ruff", "check")
    run("mypy")
    run("lint-imports")
    run("pytest", "--numprocesses", "auto", "-rfEs", *options)


def bundle(*options):
    install(".[bundle]")
    run("pyinstaller", "--noconfirm", "--log-level", "WARN", *options, "packaging/witsend.spec")
    print("The program is in", ROOT / "dist" / "witsend")


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Wit's End needs Python 3.11 or later, and this is {sys.version.split()[0]}. See python.org.")
    task = {"demo": demo, "test": test, "bundle": bundle}.get("".join(sys.argv[1:2]))
    if not task:
        sys.exit(__doc__)
    task(*sys.argv[2:])
