"""The atlas's little pictures. Each stands on its own origin, and is lit from the left."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.svg import INK, PAPER, ROOF, SHADE, WATER_INK, add, path
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

VARIANTS = 6  # of mountains and of hills
MOUNTAIN, HILL = (40, 25), (24, 8)  # width and height, unscaled
LEAF, NEEDLE, STONE = "#b4c486", "#8fa878", "#d9cfb8"

# Each is a list of strokes: path data, fill and line width.
DRAWINGS = {
    "broadleaf": [
        ("M0 0v-3", "none", 0.9),
        ("M-2.4-2.4a2.3 2.3 0 0 1-1-4.1a3.4 3.4 0 0 1 6.8 0a2.3 2.3 0 0 1-1 4.1z", LEAF, 0.65),
        ("M.6-3.7q1.7 0 2-1.6", "none", 0.45),
    ],
    "conifer": [
        ("M0 0v-2", "none", 0.9),
        ("M-3.4-1.8l2-3.2h-1l2.4-6 2.4 6h-1l2 3.2z", NEEDLE, 0.65),
    ],
    "palm": [
        ("M-.5 0q1.4-3.5.5-7.5", "none", 0.9),
        ("M0-7.5q-4-1.5-5 2.5q2-2.2 5-2.5q-1.5-4-4.5-2q3 .2 4.5 2"
         "q1.5-4 4.5-2q-3 .2-4.5 2q4-1.5 5 2.5q-2-2.2-5-2.5", "#6f9458", 0.55),
    ],
    "tuft": [("M-1.6 0l-1-2M0 0v-2.8M1.6 0l1-2", "none", 0.4)],
    "dune": [("M-7 0q5-.5 8-3.5q1 2.5 6 3.5M1-3.5q-.5 2 -2 3.5", "none", 0.45)],
    "summit": [("M-3 1.5l3-5.2 3 5.2z", ROOF, 0.7)],
    "bridge": [
        ("M-3-1.8h6v3.6h-6z", PAPER, 0),
        ("M-4.2-3l1.2 1.2h6l1.2-1.2M-4.2 3l1.2-1.2h6l1.2 1.2", "none", 0.9),
    ],
    "village": [
        ("M-7 3v-4.5h6v4.5zM-1 4v-5.5h8v5.5z", PAPER, 0.8),
        ("M-8-1.5l2-3.5h4l2 3.5zM-2-1.5l2.5-4.5h5l2.5 4.5z", ROOF, 0.8),
        ("M3 4v-2.5", "none", 1.3),
    ],
    "town": [
        ("M-10 4v-5h7v5zM3 4v-5.5h7v5.5zM-3 5v-12h6v12z", PAPER, 0.8),
        ("M-11-1l2.5-4h5.5v4zM3-1.5v-4h5.5l2.5 4zM-4-7l4-8 4 8z", ROOF, 0.8),
        ("M0 5v-3M0-3v-1.2M-6.5 2v-.6M6.5 2v-.6", "none", 1.4),
    ],
    "capital": [
        ("M-4 0v-11h8v11z", PAPER, 0.9),
        ("M-8 6v-9h2.3v1.6h2.3v-1.6h2.3v1.6h2.2v-1.6h2.3v1.6h2.3"
         "v-1.6h2.3v9zM-13 6.5v-12h5.5v12zM7.5 6.5v-12h5.5v12z", PAPER, 0.9),
        ("M-14-5.5l3.75-7 3.75 7zM6.5-5.5l3.75-7 3.75 7zM-5-11l5-7 5 7z"
         "M0-18v-5l6 1.5-6 1.5", ROOF, 0.8),
        ("M-2 6v-2.5a2 2 0 0 1 4 0v2.5zM-10.5 0v-2h.5v2zM10 0v-2h.5v2z"
         "M-.3-6v-2h.6v2z", INK, 0.6),
    ],
}  # fmt: skip
# Those that edition 1 lacks.
LATER_DRAWINGS = {
    "dot": [("M-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0z", "#fffdf4", 1.3),
            ("M-1.6 0a1.6 1.6 0 0 0 3.2 0a1.6 1.6 0 0 0-3.2 0z", INK, 0)],
    "lighthouse": [
        ("M-3.6 4l1.4-12h4.4l1.4 12zM-1.8-8v-3h3.6v3z", PAPER, 0.8),
        ("M-3.15 0l.4-3.6h5.5l.4 3.6zM-2.8-11l2.8-3 2.8 3z", ROOF, 0.7),
        ("M-3.4-8h6.8M-4-10l-3.4-1.4M4-10l3.4-1.4M-4.4-8.6l-3 .6M4.4-8.6l3 .6", "none", 0.7),
    ],
    "tower": [
        ("M-3.6 4l.5-10-1.4-1.4v-3.6h2v1.7h1.5v-1.7h2v1.7h1.5v-1.7h2v3.6l-1.4 1.4.5 10z",
         STONE, 0.9),
        ("M0 4v-2.4M0-3v-1.6", "none", 1.4),
    ],
    "ruin": [
        ("M-7 4v-9l1.6-2.4 1.2 2 1.8-.8.8 3.2 2.4.4 1 2.6 1.6-1 1-3 2.6 1.4v6.6h-8v-3"
         "a1.6 1.6 0 0 0-3.2 0v3z", STONE, 0.9),
        ("M-8.6 4h17.2M-5-3v-1", "none", 0.9),
    ],
    "stones": [
        ("M-4.4 4l.4-8h2.4l.2 8zM1.4 4l.2-8h2.4l.4 8zM-5.2-4l.2-2.6 10 .2.2 2.4z"
         "M-8.8 4l.4-4.6 1.8-.6.5 5.2zM6.2 4l.4-5.6 1.8.8.5 4.8z", STONE, 0.8),
    ],
    "marker": [("M0-6l1.7 4.3 4.3 1.7-4.3 1.7-1.7 4.3-1.7-4.3-4.3-1.7 4.3-1.7z", ROOF, 0.8)],
    "waterfall": [
        ("M-4-5h8v8q-1 2-2.7.5q-1.3 1.8-2.6 0q-1.7 1.5-2.7-.5z", "#e4f1f2", 0.8),
        ("M-6-5h12M-1.4-5v6M1.4-5v5", "none", 0.7),
    ],
}  # fmt: skip
ANCHOR = "M0-3.4a1.2 1.2 0 1 1 .01 0v8.4M-2.4-1.6h4.8M-4.2 1.4q.8 3.4 4.2 3.6q3.4-.2 4.2-3.6"


def define_symbols(defs: Element) -> None:
    _define(defs, DRAWINGS)
    add(defs, "path", id="anchor", d=ANCHOR, fill="none", stroke=WATER_INK, stroke_width=1.15)
    for number in range(VARIANTS):
        _mountain(add(defs, "g", id=f"mountain{number}"), Stream(str(number), "mountain"))
        _hill(add(defs, "g", id=f"hill{number}"), Stream(str(number), "hill"))


def define_later_symbols(defs: Element) -> None:
    _define(defs, LATER_DRAWINGS)


def _define(defs: Element, drawings: Mapping[str, Sequence[tuple[str, str, float]]]) -> None:
    for name, strokes in drawings.items():
        group = add(defs, "g", id=name, stroke=INK)
        for data, fill, width in strokes:
            add(group, "path", d=data, fill=fill, stroke_width=width)


def _mountain(group: Element, draws: Stream) -> None:
    """A ragged outline, and a spur from the summit with the shaded face to its right."""
    (width, height), down = MOUNTAIN, np.linspace(0, 1, 7)
    lean = float(draws.between(-2.5, 2.5))

    def flank(foot: float, ragged: float) -> Floats:
        zigzag = draws.between(0.3, 1, len(down)) * (-1) ** np.arange(len(down)) * (down > 0)
        x = lean + (foot - lean) * (0.72 * down + 0.28 * down**3) + ragged * zigzag
        return np.column_stack([x, height * (down - 1)])

    left, right, spur = flank(-width / 2, 1.0), flank(width / 2, -1.0), flank(1, 2.2)
    outline = np.concatenate([left[::-1], right[1:]])
    add(group, "path", d=path([outline]) + f"Q0 4 {left[-1, 0]:.1f} 0", fill="currentColor")
    add(group, "path", d=path([np.concatenate([spur, right[::-1]])], "z"), fill=SHADE, opacity=0.42)
    shares = np.linspace(0.15, 0.88, 9)
    edge, crest = (np.interp(shares, down, side[:, 0]) for side in (right, spur))
    tops = np.column_stack([edge, height * (shares - 1)])
    hatches = np.stack([tops, tops + np.column_stack([0.32 * (crest - edge), [3.6] * 9])], axis=1)
    add(group, "path", d=path([*hatches, spur[:-1]]), fill="none", stroke=INK, stroke_width=0.55)
    add(group, "path", d=path([outline]), fill="none", stroke=INK, stroke_width=1.15)


def _hill(group: Element, draws: Stream) -> None:
    half, (top, rise) = (
        HILL[0] / 2,
        (float(draws.between(-2, 2)), HILL[1] * float(draws.between(0.8, 1))),
    )
    near = f"M{-half} 0C-7-2 {top - 5:.1f} {-rise:.1f} {top:.1f} {-rise:.1f}"
    far = f"C{top + 5:.1f} {-rise:.1f} 7-2 {half} 0"
    add(group, "path", d=near + far, fill="currentColor", opacity=0.8)
    add(
        group,
        "path",
        d=f"M{top:.1f} {-rise:.1f}{far}H2Q4-4 {top:.1f} {-rise:.1f}",
        fill=SHADE,
        opacity=0.3,
    )
    add(group, "path", d=near + far, fill="none", stroke=INK, stroke_width=0.85)
    add(
        group,
        "path",
        d="M3.5-4.6l-1.2 2.6M5.6-3.2l-1 2.2M7.6-1.9l-.7 1.5",
        stroke=INK,
        stroke_width=0.45,
    )
