"""What all games share: state, events, turns, conditions, commands and undo."""
