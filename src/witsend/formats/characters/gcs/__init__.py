"""GURPS Character Sheet: its JSON files, its older XML, and writing Stability Points back."""
