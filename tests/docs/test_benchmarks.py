"""The scripts behind the speed figures are too slow to run here, but must not fall behind the code that they time."""

import subprocess
import sys
from pathlib import Path

from witsend import Campaign

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_each_script_loads_and_their_sample_campaign_is_sound(tmp_path):
    scripts = ", ".join(path.stem for path in BENCHMARKS.glob("*.py") if path.stem != "icepool_campaign")
    code = f"import sys, pathlib, {scripts}; commands.played(pathlib.Path(sys.argv[1]), 2, 12)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "sample.witsend"], cwd=BENCHMARKS, check=True)
    sample = Campaign.open(tmp_path / "sample.witsend")
    assert (sample.last_entry(), sample.check()) == (12, [])
