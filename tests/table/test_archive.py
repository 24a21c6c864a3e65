import json

import pytest

from tests.table.looking import everything
from witsend import Amendment, Campaign, InvalidInput, stability
from witsend.core.limits import MAX_ARCHIVE_BYTES

pytestmark = pytest.mark.usefixtures("memory_cap")


@pytest.fixture
def played(campaign):
    campaign.add("Zoë ☾", traits="Cowardice (9)")
    campaign.do("fear", seed=1, audience="gm")
    campaign.amend(5, Amendment(fields={"modifier": -1}))
    campaign.do(stability.Lose(sp=14), "Bram", dice=15)
    campaign.do("battle", "Ada")
    campaign.undo()
    return campaign


def test_a_dump_comes_back_identically_and_play_goes_on(played, tmp_path):
    copy = Campaign.restore(played.dump(), tmp_path / "copy.witsend")
    assert copy.dump() == played.dump()
    for each in (played, copy):
        each.redo()
        each.answer(choose={"breakdown": "lsp"}, seed=2)
    assert everything(copy) == everything(played)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_that_an_editor_or_powershell_has_saved_anew_comes_back_too(played, tmp_path, encoding):
    laid_out = json.dumps(json.loads(played.dump()), indent=2).replace("\n", "\r\n").encode(encoding)
    (saved := tmp_path / "saved.json").write_bytes(laid_out)
    copy = Campaign.restore(saved, tmp_path / "copy.witsend")
    assert (copy.dump(), copy.revision()) == (played.dump(), played.revision())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda dump: dump[: len(dump) // 2],
        lambda dump: b"\n".join(line for number, line in enumerate(dump.split(b"\n")) if number != 3),
        lambda dump: dump.replace(b'"version":2', b'"version":3'),
        lambda dump: dump.replace(b'"mind":{"sp":12', b'"mind":{"sp":11', 1),
        lambda dump: dump.replace(b'"counter":"sp"', b'"counter":"hp"', 1),
        lambda dump: dump.replace(b'"counters":{"sp"', b'"counters":{"hp"', 1),
        lambda dump: dump.replace(b'"step":"', b'"step":"no-'),
        lambda dump: dump.replace(b'"at":"', b'"at":"soon', 1),
        lambda dump: b'{"format":"witsend-campaign","version":1,"log":[]}',
        lambda dump: b"[" * 100_000,
    ],
)
def test_a_spoilt_dump_makes_no_file(played, tmp_path, spoil):
    before = set(tmp_path.iterdir())
    with pytest.raises(InvalidInput):
        Campaign.restore(spoil(played.dump()), tmp_path / "copy.witsend")
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize(("start", "message"), [(b"{", "at most 500 MB"), (b"RIFF", "is not a backup")])
def test_a_huge_file_is_refused_unread(tmp_path, start, message):
    with (tmp_path / "huge").open("wb") as file:
        file.write(start)
        file.truncate(MAX_ARCHIVE_BYTES + 1)
    with pytest.raises(InvalidInput, match=message):
        Campaign.restore(tmp_path / "huge", tmp_path / "copy.witsend")
    (tmp_path / "huge").unlink()
