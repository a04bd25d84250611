"""The saved fight: one SQLite file."""
