"""The single-file rule sets in the user's config folder. As modules of this package, any process can import them."""

from witsend.core.config_folder import config_folder

FOLDER = config_folder() / "rule_sets"
__path__ = [str(FOLDER)]
