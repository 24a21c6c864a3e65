"""What all the GM's pages have in common."""

from typing import Any

from witsend.web.framework.request import PageRequest


def gm_page(request: PageRequest, template: str, **context: Any) -> str:
    """Renders a template that extends `gm.html`."""
    campaign = request.campaign
    return request.render(template, title=campaign.path.stem, status=campaign.status(), rules=campaign.rules, **context)
