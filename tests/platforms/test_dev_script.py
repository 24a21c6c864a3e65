"""`dev.py` on the Pythons and leftovers that people have."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

SCRIPT = Path(__file__).parents[2] / "dev.py"


def test_an_old_python_can_read_it_and_is_told_what_is_needed():
    ast.parse(SCRIPT.read_text("utf-8"), feature_version=(3, 6))
    with patch("sys.version_info", (3, 9, 6)), pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        runpy.run_path(str(SCRIPT), run_name="__main__")


@pytest.mark.skipif(os.name == "nt", reason="The leftover is a shell script, and Windows gets copies.")
def test_a_leftover_environment_that_does_not_work_is_made_again_with_links(tmp_path):
    script = runpy.run_path(shutil.copy(SCRIPT, tmp_path))
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text("#!/bin/sh\nexit 1\n")
    python.chmod(0o755)
    with patch.dict(script["install"].__globals__, run=print):
        script["install"](".")
    assert (python.is_symlink(), script["environment_works"]()) == (True, True)
    assert subprocess.check_output([python, "-V"], text=True).split()[1] == sys.version.split()[0]
