"""Many parties, each played through the scenes of an adventure in order."""
