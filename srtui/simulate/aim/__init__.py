"""Finding the counts of enemies that give a verdict."""
