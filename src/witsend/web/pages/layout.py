"""What all the GM's pages have in common."""

from typing import Any

from witsend.web.framework.request import PageRequest


def gm_page(request: PageRequest, template: str, **context: Any) -> str:
    """Renders a template that extends `gm.html`. The page sends `made_for` back with each of its requests."""
    campaign = request.campaign
    can_undo, can_redo = campaign.can_undo_redo()
    return request.render(
        template,
        title=campaign.path.stem,
        made_for=f"{request.site.file_id}:{campaign.id}",
        revision=request.revision,
        status=campaign.status(),
        rules=request.rules,
        can_undo=can_undo,
        can_redo=can_redo,
        **context,
    )
