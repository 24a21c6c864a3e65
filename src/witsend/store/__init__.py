"""The campaign file: an append-only log and the current state beside it, in SQLite. It knows nothing of games."""

from witsend.store.file import DAMAGED, CampaignFile, is_campaign
from witsend.store.transaction import FORMAT, Heads, LogRow, PastRow, Transaction, format_1_id

__all__ = [
    "DAMAGED",
    "FORMAT",
    "CampaignFile",
    "Heads",
    "LogRow",
    "PastRow",
    "Transaction",
    "format_1_id",
    "is_campaign",
]
