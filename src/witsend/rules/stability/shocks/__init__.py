"""The events that cost stability in a moment."""
