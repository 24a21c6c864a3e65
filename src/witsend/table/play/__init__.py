"""Putting characters through an event, with dice from the table or from the log."""
