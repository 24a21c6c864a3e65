"""A character's sheet and mind, and the madnesses that a mind can hold."""
