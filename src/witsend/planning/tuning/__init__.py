"""Sweeping a value of an adventure, and finding the steps that matter most."""
