"""What takes the keys for a while: a question, the command line, real dice, the help."""
