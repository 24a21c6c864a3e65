"""Stability Points, for GURPS."""
