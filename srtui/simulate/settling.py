"""When enough fights have been played to be sure of the verdict."""

from collections.abc import Iterator

from srtui.simulate.runner import Crew, T

LOOKS = (100, 150, 250, 400, 650)
"""Each look is a chance to be wrong. Five at 99% are together no worse than one at 95%."""
MOST = 1000


def settle(crew: Crew[T], tallies: dict[int, T]) -> Iterator[None]:
    """Play each of the crew's plays until a look finds its verdict settled, with a pause after each batch."""
    doubtful = list(range(len(crew.plays)))
    for runs in (*LOOKS, MOST):
        yield from crew.extend(tallies, doubtful, runs)
        doubtful = [at for at in doubtful if not tallies[at].whole.settled]
