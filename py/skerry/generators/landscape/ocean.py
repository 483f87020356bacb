"""Where the islands of the endless ocean lie.

Every square of a lattice proposes one island at a random place. It stands unless another that
stands is in its way, and is larger or has drawn a better priority. So any tile can work out its
own islands, and no lattice shows.
"""

from typing import NamedTuple

from skerry.portable.lattice import Square
from skerry.portable.streams import draws

CORE = 0.9  # the share of a frame's side that no other island's core may touch


class IslandFrame(NamedTuple):
    """An island's kind, and the square of coarse cells that it lies in."""

    kind: str
    seed: str
    top: int  # from the north-west corner of tile 0/0/0
    left: int
    cells: int

    @property
    def square(self) -> Square:
        return Square(self.top, self.left, self.cells)


class SizeClass(NamedTuple):
    pitch: int  # coarse cells between the points of its lattice
    cells: tuple[int, ...]  # the sides that its frames may have
    kinds: tuple[str, ...]


KINDS = ("isle", "isle", "isle", "fjords", "caldera", "skerries", "reef")
SIZE_CLASSES = (
    SizeClass(300, (160, 192, 224, 256), KINDS),
    SizeClass(64, (96, 128), KINDS),
    SizeClass(52, (32, 64, 64), ("isle", "isle", "skerries", "skerries", "caldera", "reef")),
)


class Proposal(NamedTuple):
    rank: tuple[int, float]  # the lowest wins
    frame: IslandFrame


class Ocean:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._proposals: dict[tuple[int, int, int], Proposal] = {}
        self._stands: dict[Proposal, bool] = {}

    def frames(self, square: Square) -> list[IslandFrame]:
        """The islands whose frames reach into a square of coarse cells, always in one order."""
        near = self._near(square, len(SIZE_CLASSES))
        return [each.frame for each in sorted(near) if self._is_standing(each)]

    def _near(self, square: Square, classes: int) -> list[Proposal]:
        found = []
        for number, (pitch, sizes, _) in enumerate(SIZE_CLASSES[:classes]):
            rows, columns = (
                range((start - max(sizes)) // pitch, (start + square.side) // pitch + 1)
                for start in square[:2]
            )
            found += [self._proposal(number, row, column) for row in rows for column in columns]
        return [each for each in found if _overlap(square, each.frame.square)]

    def _proposal(self, number: int, row: int, column: int) -> Proposal:
        if (key := (number, row, column)) not in self._proposals:
            pitch, sizes, kinds = SIZE_CLASSES[number]
            seed = f"{self._seed} {number}/{column}/{row}"
            priority, down, across, size, kind = draws(seed, "ocean")[:5]
            # In fours, so that the frame also lies on the grid of a sketch.
            top, left = (
                (at * pitch + int(share * pitch)) // 4 * 4
                for at, share in ((row, down), (column, across))
            )
            frame = IslandFrame(
                kinds[int(kind * len(kinds))], seed, top, left, sizes[int(size * len(sizes))]
            )
            self._proposals[key] = Proposal((number, priority), frame)
        return self._proposals[key]

    def _is_standing(self, proposal: Proposal) -> bool:
        if proposal not in self._stands:
            core = _core(proposal.frame)
            self._stands[proposal] = not any(
                rival < proposal and _overlap(core, _core(rival.frame)) and self._is_standing(rival)
                for rival in self._near(core, proposal.rank[0] + 1)
            )
        return self._stands[proposal]


def _core(frame: IslandFrame) -> Square:
    return frame.square.widened(-int(frame.cells * (1 - CORE) / 2))


def _overlap(one: Square, other: Square) -> bool:
    return all(-other.side <= b - a <= one.side for a, b in zip(one[:2], other[:2], strict=True))
