"""Where the islands of the endless ocean lie.

Every square of a lattice proposes one island at a random place. It stands unless a larger or a
luckier one that stands is in its way. So any tile can work out its own islands,
and no lattice shows.
"""

from typing import NamedTuple

from skerry.portable.lattice import Square
from skerry.portable.streams import draws

CORE = 0.9  # the share of a frame's side that no other island's core may touch


class Frame(NamedTuple):
    """An island's kind, and the square of coarse cells that it lies in."""

    kind: str
    seed: str
    top: int  # from the north-west corner of tile 0/0/0
    left: int
    cells: int


class SizeClass(NamedTuple):
    pitch: int  # of its lattice
    cells: tuple[int, ...]
    kinds: tuple[str, ...]


KINDS = ("isle", "isle", "isle", "fjords", "caldera", "skerries", "reef")
CLASSES = (
    SizeClass(300, (160, 192, 224, 256), KINDS),
    SizeClass(64, (96, 128), KINDS),
    SizeClass(52, (32, 64, 64), ("isle", "isle", "skerries", "skerries", "caldera", "reef")),
)


class Proposal(NamedTuple):
    rank: tuple[int, float]  # the lowest wins
    frame: Frame


class Ocean:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._proposals: dict[tuple[int, int, int], Proposal] = {}
        self._stands: dict[Proposal, bool] = {}

    def frames(self, square: Square) -> list[Frame]:
        """The islands whose frames reach into a square of coarse cells, always in one order."""
        near = self._near(square, len(CLASSES))
        return [each.frame for each in sorted(near) if self._is_standing(each)]

    def _near(self, square: Square, classes: int) -> list[Proposal]:
        found = []
        for number, (pitch, sizes, _) in enumerate(CLASSES[:classes]):
            rows, columns = (
                range((start - max(sizes)) // pitch, (start + square.side) // pitch + 1)
                for start in square[:2]
            )
            found += [self._proposal(number, row, column) for row in rows for column in columns]
        return [each for each in found if _overlap(square, Square(*each.frame[2:]))]

    def _proposal(self, number: int, row: int, column: int) -> Proposal:
        if (key := (number, row, column)) not in self._proposals:
            pitch, sizes, kinds = CLASSES[number]
            seed = f"{self._seed} {number}/{column}/{row}"
            luck, down, across, size, kind = draws(seed, "ocean")[:5]
            # In fours, so that the frame also lies on the grid of a sketch.
            top, left = (
                (at * pitch + int(share * pitch)) // 4 * 4
                for at, share in ((row, down), (column, across))
            )
            frame = Frame(
                kinds[int(kind * len(kinds))], seed, top, left, sizes[int(size * len(sizes))]
            )
            self._proposals[key] = Proposal((number, luck), frame)
        return self._proposals[key]

    def _is_standing(self, proposal: Proposal) -> bool:
        if proposal not in self._stands:
            core = _core(proposal.frame)
            self._stands[proposal] = not any(
                rival < proposal and _overlap(core, _core(rival.frame)) and self._is_standing(rival)
                for rival in self._near(core, proposal.rank[0] + 1)
            )
        return self._stands[proposal]


def _core(frame: Frame) -> Square:
    return Square(*frame[2:]).widened(-int(frame.cells * (1 - CORE) / 2))


def _overlap(one: Square, other: Square) -> bool:
    return all(-other.side <= b - a <= one.side for a, b in zip(one[:2], other[:2], strict=True))
