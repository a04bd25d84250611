"""How deadly a fight is, in a word."""

VERDICTS = ("easy", "fair", "hard", "deadly", "hopeless", "stalemate")
"""From the best for the party to the worst. A stalemate is last, since more enemies don't cure one."""
AIMS = VERDICTS[:-1]


def verdict_for(lost: float, falls: float, undecided: float) -> str:
    """From the shares of fights that the party loses, in which a member falls, and that don't end."""
    if undecided >= 0.5:
        return "stalemate"
    if lost >= 0.5:
        return "hopeless"
    if lost >= 0.2:
        return "deadly"
    if lost >= 0.05 or falls >= 0.6:
        return "hard"
    return "fair" if falls >= 0.25 else "easy"
