"""What forecasts, tunings and comparisons share in showing a result: words, tables and charts."""
