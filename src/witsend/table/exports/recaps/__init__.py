"""The story so far, for sending to the group."""
