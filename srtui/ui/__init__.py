"""The screen. It holds no rule and names no game."""
