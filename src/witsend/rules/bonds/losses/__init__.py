"""SAN rolls, losing SAN, and all that follows a loss."""
