"""An adventure as planned, and reading one from a file."""
