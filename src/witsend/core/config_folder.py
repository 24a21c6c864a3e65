"""Where a user's links, tokens and rule sets are kept. None of them goes into a campaign, which gets passed around."""

from pathlib import Path

import platformdirs


def config_folder() -> Path:
    return platformdirs.user_config_path("witsend")
