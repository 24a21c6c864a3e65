"""The events that give back WP, SAN and Bonds."""
