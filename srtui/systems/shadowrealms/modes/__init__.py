"""Modes of play, the game clock, and the days of strategic play."""
