"""Adventures or rule sets side by side."""
