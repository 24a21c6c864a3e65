"""The single-file rule sets in the user's config folder. As modules of this package, any process can import them."""

import platformdirs

FOLDER = platformdirs.user_config_path("witsend") / "rule_sets"
__path__ = [str(FOLDER)]
