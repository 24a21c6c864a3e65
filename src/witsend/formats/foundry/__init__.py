"""Foundry VTT's exports: actors of three game systems, and roll tables."""
