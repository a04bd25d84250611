"""Shadowdark stat blocks from elsewhere, as creatures. `reading.read` takes any of their forms."""
