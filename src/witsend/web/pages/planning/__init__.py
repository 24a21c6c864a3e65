"""The planning page, and playing an adventure on the GM's screen."""
