"""Declaring slash commands, reading their options and answering in time."""
