"""The append-only log: its entries, undo and redo, and replaying them."""
