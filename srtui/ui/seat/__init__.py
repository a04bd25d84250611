"""A player's own screen, for `srtui join`."""
