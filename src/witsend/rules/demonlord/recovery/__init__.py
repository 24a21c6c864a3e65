"""The events that remove Insanity or ease a madness."""
