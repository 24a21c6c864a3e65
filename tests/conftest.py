import re
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from witsend import Campaign

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability")
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10)
    return campaign


@pytest.fixture
def memory_cap(monkeypatch):
    """On Linux the test may take 1 GB more than is in use, and the processes that it starts inherit that cap."""
    if sys.platform != "linux":
        yield
        return
    import resource

    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # or it sets memory aside for each core
    in_use = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[1])
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (in_use + 10**9, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_DATA, before)
