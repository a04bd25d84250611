"""Players' seats: their codes, what they may do, and what waits for whom."""
