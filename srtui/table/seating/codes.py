"""The codes that seats are taken with."""

import secrets
from collections.abc import Mapping

from srtui.text.words import slug

# None of these is easily taken for another. Twelve of them are 60 bits.
_LETTERS, _GROUPS, _IN_A_GROUP = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 3, 4
_MISREAD = str.maketrans("OIL", "011", "-")


def fresh() -> str:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(_IN_A_GROUP)) for _ in range(_GROUPS))
    return "-".join(groups)


def seat_of(typed: str, codes: Mapping[str, str]) -> str | None:
    """`codes` are by seat. Each is compared whole, so that the time taken says nothing of any."""
    given = slug(typed).upper().translate(_MISREAD).encode()
    right = [
        seat for seat, code in codes.items() if secrets.compare_digest(code.replace("-", "").encode(), given)
    ]
    return right[0] if right else None
