"""The web table: the GM's screen, the players' phones and a shared display, all rendered on the server."""
