# PyInstaller's recipe for `python3 dev.py bundle`. It makes a folder, since a single file unpacks itself at every start.

from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.compat import is_win
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

analysis = Analysis(
    ["program.py"],
    pathex=[Path(find_spec("witsend").origin).parents[1]],
    # Commands, pages and rule sets are imported by name.
    hiddenimports=collect_submodules("witsend"),
    datas=[
        *collect_data_files("witsend"),
        *copy_metadata("witsend"),
        (distribution("witsend").locate_file("witsend_manual"), "witsend_manual"),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    # Libraries import these if they happen to be installed, as they are beside the tests.
    excludes=["tkinter", "setuptools", "pytest", "_pytest", "mypy", "hypothesis", "rich", "pygments", "yaml", "lxml"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="witsend",
    hide_console="minimize-late" if is_win else None,  # after a double-click; a terminal that it is typed in stays
    upx=False,
)
COLLECT(program, analysis.binaries, analysis.datas, name="witsend", upx=False)
