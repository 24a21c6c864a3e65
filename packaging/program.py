"""Where the bundled program starts. With no arguments, as after a double-click, it is `witsend app`."""

import multiprocessing
import os
import sys

import platformdirs

if __name__ == "__main__":
    # PyInstaller gives each process an empty folder, in which matplotlib would list every font again.
    os.environ["MPLCONFIGDIR"] = str(platformdirs.user_cache_path("witsend") / "matplotlib")
    # A browser that we start must not load the bundle's libraries. Our own workers find them afresh.
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()  # a worker is this same program, and goes no further

    from witsend.cli import main

    sys.argv[1:] = sys.argv[1:] or ["app"]
    main()
