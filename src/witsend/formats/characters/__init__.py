"""Reading characters from other programs' files and from spreadsheets."""
