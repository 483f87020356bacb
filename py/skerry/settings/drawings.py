"""The built-in 8×8 motifs. The runes are invented, in the spirit of the Ædwen Brooch's."""

import numpy as np

from skerry.portable.arithmetic import Floats

SHEET = """
face      checkerboard  rune1     rune2     rune3     rune4     rune5     rune6     rune7
........  .#.#.#.#      ........  ........  ........  ........  ........  ........  ........
..#..#..  #.#.#.#.      ...##...  ..####..  ......#.  .....##.  ....###.  ...#....  .#......
..#..#..  .#.#.#.#      ..#..#..  .#....#.  ..#..#..  ..#..##.  ...#..#.  ........  .#.#....
........  #.#.#.#.      .#....#.  .#..#.#.  ..#.###.  .#.#....  ...#..#.  ..###...  .#.#.#..
........  .#.#.#.#      .#.#..#.  .#...#..  ..##....  .#..#...  ...###..  ........  .#.#.#..
.#....#.  #.#.#.#.      .#..#.#.  .#......  ..####..  .#...#..  ..#.....  .#####..  .#...#..
..####..  .#.#.#.#      .#....#.  ..#.....  .#......  .#.#..#.  .#..###.  .#...#..  ..###.#.
........  #.#.#.#.      ........  ...##...  ........  ........  ........  #.....#.  ........
"""

DRAWINGS: dict[str, Floats] = {
    name: np.array([[float(mark == "#") for mark in row] for row in rows])
    for name, *rows in zip(*map(str.split, SHEET.strip().splitlines()), strict=True)
}
RUNES = tuple(name for name in DRAWINGS if name.startswith("rune"))
