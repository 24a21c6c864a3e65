"""Opening campaigns that earlier releases stored."""
