"""Many automatic fights, played by the live rules of any game."""
