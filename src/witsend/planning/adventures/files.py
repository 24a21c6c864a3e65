"""Loading a scenario file into a campaign."""

from pathlib import Path

from msgspec import structs

from witsend.adventure.editing import with_keys_of
from witsend.adventure.model import Adventure
from witsend.core.errors import quoted
from witsend.core.names import folded
from witsend.formats.files import naming
from witsend.planning.scenario.campaigns import adventure_for_campaign
from witsend.planning.scenario.examples import example_adventure
from witsend.table import Campaign, NameTaken, Report
from witsend.table.state.current import State


def load_adventures(
    campaign: Campaign, files: list[tuple[str, bytes]], *, replace: bool = False, open_files: bool = False
) -> tuple[list[Adventure], Report]:
    """All of these (file name, content) pairs or none, as one entry of the log.

    With `open_files`, each name is a path, and the files that its scenario names are looked for beside it.
    """
    state, loaded = campaign.state(), dict[str, Adventure]()
    for filename, content in files:
        folder = Path(filename).parent if open_files else None
        adventure = _read(state, filename, content, replace=replace, folder=folder)
        state.adventures[adventure.key] = loaded[adventure.key] = adventure
    return list(loaded.values()), campaign.adventures.load(*loaded.values())


def add_sample_adventure(campaign: Campaign) -> Campaign:
    if example := example_adventure(campaign.rules):
        content = example.read_bytes() if isinstance(example, Path) else example
        campaign.adventures.load(adventure_for_campaign(content, campaign.state(), "An example"))
    return campaign


def _read(state: State, filename: str, content: bytes, *, replace: bool, folder: Path | None) -> Adventure:
    """The file's adventure, as the campaign would keep it. It takes the place of one with the same title.

    Raises NameTaken if that would change anything, unless told to `replace` it. What was played of it stays played.
    """
    with naming(filename):
        new = adventure_for_campaign(content, state, Path(filename).stem, folder)
    old = next((one for one in state.adventures.values() if folded(one.title) == folded(new.title)), None)
    if not old:
        return new
    if (new := structs.replace(with_keys_of(old, new), key=old.key)) != old and not replace:
        raise NameTaken(f"There is already a different adventure called {quoted(old.title)}.")
    return new
