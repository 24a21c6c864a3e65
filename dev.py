"""Set up a private environment in .venv, then run the demo or all the checks.

python3 dev.py demo [options of `witsend demo`]
python3 dev.py test [options of pytest]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: str) -> None:
    print(f"> {program} {' '.join(arguments)}", flush=True)
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
        sys.exit(status)


def install(requirement: str) -> None:
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["demo", *options]:
            install(".")
            run("witsend", "demo", *options)
        case ["test", *options]:
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start the command hundreds of times
            install(".[test]")
            run("ruff", "format", "--check")
            run("ruff", "check")
            run("mypy")
            run("lint-imports")
            run("pytest", "--numprocesses", "auto", *options)
        case _:
            sys.exit(__doc__)
