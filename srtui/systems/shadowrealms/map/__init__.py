"""The tactical map: squares, movement, reach and sight."""
