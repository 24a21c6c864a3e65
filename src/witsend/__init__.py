"""Wit's End: sanity rules for horror role-playing games."""
