"""Matplotlib is not safe in threads, so whoever draws holds this."""

from threading import Lock

DRAWING = Lock()
