from witsend.table.documents import documents_of


def counters(campaign, name):
    return tuple(campaign.status().characters[name].counters.values())


def conditions(campaign, name):
    return [condition.name for condition in campaign.status().characters[name].conditions]


def everything(campaign):
    return documents_of(campaign.state())
