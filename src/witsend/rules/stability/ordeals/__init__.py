"""The events that cost stability over hours or months."""
