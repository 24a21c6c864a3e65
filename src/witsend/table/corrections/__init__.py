"""Amending an older entry."""
