"""Simulating the party as a whole."""
