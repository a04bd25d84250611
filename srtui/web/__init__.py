"""The gateway between phones and a table's seats, and the page that it serves."""
