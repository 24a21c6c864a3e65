"""Exact odds for a party, as a weighted sum of products of single characters' distributions."""
