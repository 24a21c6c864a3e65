import re

import msgspec

from witsend.table.state.codec import documents_of


def counters(campaign, name):
    return tuple(campaign.status().characters[name].counters.values())


def conditions(campaign, name):
    return [condition.name for condition in campaign.status().characters[name].conditions]


def seen(campaign, viewer):
    """All that a viewer is given, but for times and tickets."""
    theirs = campaign.used_by(viewer)
    shown = msgspec.json.encode([theirs.status(), theirs.log(limit=None)]).decode()
    return re.sub(r'"(at|ticket)":"[^"]*"', "", shown)


def everything(campaign):
    return documents_of(campaign.state())
