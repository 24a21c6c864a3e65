"""A table's own rules: its roll tables with their effects, and its rule file."""
