"""The game's keys, and what each asks."""
