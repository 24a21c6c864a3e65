import os
import stat

import pytest

from witsend.formats.files import replace_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and named pipes")


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "secrets.json"
    path.touch(mode=0o600)
    replace_file(path, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)
    assert list(tmp_path.iterdir()) == [path]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(path, b"new")
        assert reader.read() == b"new"


def test_a_link_to_itself_is_no_crash(tmp_path):
    (path := tmp_path / "loop").symlink_to("loop")
    replace_file(path, b"new")
    assert path.read_bytes() == b"new"


def test_the_longest_name_leaves_room_for_a_draft(tmp_path):
    replace_file(path := tmp_path / ("n" * os.pathconf(tmp_path, "PC_NAME_MAX")), b"new")
    assert path.read_bytes() == b"new"
