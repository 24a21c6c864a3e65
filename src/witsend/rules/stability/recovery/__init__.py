"""The events that give stability back."""
