import os
import time

import pytest

from witsend.core.errors import Refused
from witsend.table.safety_pause import PauseFlag


def test_a_pause_is_one_campaigns_and_holds_nothing(tmp_path):
    here, there, other = (PauseFlag(tmp_path, tmp_path / name) for name in ("nightfall", "nightfall", "daybreak"))
    here.ask()
    assert (bool(there.asked_at()), other.asked_at()) == (True, None)
    assert [file.read_bytes() for file in (tmp_path / "pauses").iterdir()] == [b""]
    there.carry_on()
    assert here.asked_at() is None


def test_last_nights_pause_has_lapsed(tmp_path):
    pause, last_night = PauseFlag(tmp_path, tmp_path / "nightfall"), time.time() - 12 * 60 * 60
    pause.ask()
    os.utime(*(tmp_path / "pauses").iterdir(), (last_night, last_night))
    assert pause.asked_at() is None
    pause.ask()
    assert pause.asked_at()


def test_a_pause_that_cannot_be_kept_says_so(tmp_path):
    (tmp_path / "pauses").touch()
    with pytest.raises(Refused, match="Tell the table directly"):
        PauseFlag(tmp_path, tmp_path / "nightfall").ask()
