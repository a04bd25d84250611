"""Where faces come from, and dice expressions."""
