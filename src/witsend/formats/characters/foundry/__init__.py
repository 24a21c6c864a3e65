"""Foundry VTT's exports of actors, with a module for each game system."""
