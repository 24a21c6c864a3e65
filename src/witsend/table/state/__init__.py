"""A campaign as it stands, and the documents that store it."""
