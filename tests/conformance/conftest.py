import pytest

from tests.conformance import nerve
from witsend.rules import PACKAGES


@pytest.fixture(autouse=True, scope="package")
def fifth_rule_set():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(PACKAGES, "nerve", nerve.__name__)
        yield
