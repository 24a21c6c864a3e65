"""Real processes that are killed, race each other or run out of room. WITSEND_KILLS=1000 gives the long form."""

import os
import random
import subprocess
import sys
import time

import pytest

from witsend import Campaign

WRITER = """
import sys, witsend
campaign, writer = witsend.Campaign.open(sys.argv[1]), sys.argv[2]
for number in range(int(sys.argv[3])):
    request = f"{writer}-{number}"
    try:
        campaign.used_by(request_id=request).do("wait", fields={"duration": "1s"}, note=request)
    except witsend.CampaignFileError as error:
        sys.exit(str(error))
    print(request, flush=True)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs resource limits and user ids")


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability")
    campaign.add("Ada")
    return campaign


def writer(campaign, name, writes, first=""):
    command = [sys.executable, "-c", first + WRITER, campaign.path, name, str(writes)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def logged(campaign):
    """Every write in a sound log, each of which must have moved the clock exactly once."""
    notes = [report.note for report in campaign.log(limit=None) if report.note]
    assert campaign.check() == []
    assert campaign.status().clock == len(notes) == len(set(notes))
    return notes


def test_a_killed_writer_loses_nothing_that_it_acknowledged(campaign):
    moments, acknowledged, kills = random.Random(1), set(), int(os.environ.get("WITSEND_KILLS", "15"))
    for kill in range(kills):
        process = writer(campaign, str(kill), 10**6)
        acknowledged.add(process.stdout.readline().strip())
        time.sleep(moments.uniform(0, 0.03))
        process.kill()
        acknowledged.update(process.communicate()[0].split())
    written = set(logged(campaign))
    assert acknowledged <= written
    assert len(written - acknowledged) <= kills


def test_rival_writers_and_repeats_each_apply_once_and_a_copy_taken_meanwhile_is_sound(campaign, tmp_path):
    rivals = [writer(campaign, name, 30) for name in ("terminal", "web", "web", "bot")]
    rivals[0].stdout.readline()
    campaign.backup(tmp_path / "copy.witsend")
    assert [(rival.communicate()[1], rival.returncode) for rival in rivals] == [("", 0)] * 4
    assert len(logged(campaign)) == 90
    assert logged(Campaign.open(tmp_path / "copy.witsend"))


@posix_only
def test_a_disk_with_no_room_left_is_named_and_loses_nothing(campaign):
    room = campaign.path.stat().st_size + 20_000
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    acknowledged, error = writer(campaign, "gm", 10**6, limit).communicate()
    assert "Nothing was changed" in error
    assert logged(campaign) == acknowledged.split()


@posix_only
def test_a_read_only_file_is_named_and_can_still_be_read(campaign):
    campaign.path.chmod(0o444)
    # Root may write anything, so the writer first loads what it needs and then gives root up.
    unprivileged = """
import os, shutil, tempfile, witsend, sys
witsend.Campaign.open(sys.argv[1]).status()
folder = tempfile.TemporaryDirectory()
sys.argv[1] = shutil.copy(sys.argv[1], folder.name)
if os.geteuid() == 0:
    os.chown(folder.name, 65534, -1)
    os.seteuid(65534)
print(*witsend.Campaign.open(sys.argv[1]).status().characters)
"""
    read, error = writer(campaign, "gm", 1, unprivileged).communicate()
    assert read == "Ada\n"
    assert "is read-only" in error
