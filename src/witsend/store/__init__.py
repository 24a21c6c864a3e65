"""The campaign file: an append-only log and the current state beside it, in SQLite. It knows nothing of games."""

from witsend.store.file import DAMAGED, FORMAT, CampaignFile, is_campaign
from witsend.store.transaction import Heads, LogRow, Transaction

__all__ = ["DAMAGED", "FORMAT", "CampaignFile", "Heads", "LogRow", "Transaction", "is_campaign"]
