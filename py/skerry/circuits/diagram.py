"""A circuit's `data` as a diagram: in text for `print`, and in SVG for a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

from skerry.circuits.checks import ANGLED_GATES

DOT, TARGET, CROSS, BARRIER = "●", "⊕", "×", "░"
TEXT_WIDTH = 100  # a longer circuit carries on below
LETTER_PX, WIRE_GAP_PX, PADDING_PX = 7.3, 28, 18
INK, BOX = "#22303c", "#e4ecf7"


class Drawing(str):
    """Text that a prompt shows as it is, without quotes."""

    __repr__ = str.__str__


class Symbol(NamedTuple):
    """One gate."""

    marks: dict[int, str]  # by qubit
    is_joined: bool = True

    @property
    def span(self) -> range:
        return range(min(self.marks), max(self.marks) + 1)


def as_text(num_qubits: int, data: Iterable[Sequence[Any]]) -> Drawing:
    """A row for each qubit, with a row between them for the joins."""
    margin = len(f"q{num_qubits - 1}: ")
    start = [
        ("" if row % 2 else f"q{row // 2}: ").rjust(margin) for row in range(2 * num_qubits - 1)
    ]
    folds = [start]
    for column in _columns(num_qubits, data) or [[]]:
        cells = _text_cells(column, num_qubits)
        if folds[-1] != start and len(folds[-1][0] + cells[0]) > TEXT_WIDTH:
            folds.append(start)
        folds[-1] = [row + cell for row, cell in zip(folds[-1], cells, strict=True)]
    return Drawing("\n\n".join("\n".join(map(str.rstrip, fold)) for fold in folds))


def as_svg(num_qubits: int, data: Iterable[Sequence[Any]]) -> str:
    """It has its own white ground, so that it reads in a dark notebook too."""
    left = x = round(LETTER_PX * len(f"q{num_qubits}")) + PADDING_PX
    gates: list[str] = []
    for column in _columns(num_qubits, data):
        room = round(LETTER_PX * _letters(column)) + PADDING_PX
        gates += [part for symbol in column for part in _svg_symbol(symbol, x + room // 2, room)]
        x += room
    width, height = x + PADDING_PX, num_qubits * WIRE_GAP_PX
    wires = [
        _svg_text(f"q{qubit}", left // 2, _y(qubit))
        + f'<path d="M{left} {_y(qubit)}H{width - PADDING_PX // 2}"/>'
        for qubit in range(num_qubits)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="A quantum circuit" '
        f'font-family="monospace" font-size="12" text-anchor="middle" stroke="{INK}">'
        f'<rect width="{width}" height="{height}" fill="white" stroke="none"/>'
        f"{''.join(wires + gates)}</svg>"
    )


def _symbol(entry: Sequence[Any], num_qubits: int) -> Symbol:
    name, *qubits = entry
    label = name.upper()
    if name == "init":
        return Symbol(dict.fromkeys(qubits[1] if qubits[1:] else range(num_qubits), "Init"))
    if name == "m":
        return Symbol({qubits[0]: f"M→{qubits[1]}"})
    if name == "barrier":
        return Symbol(dict.fromkeys(qubits, BARRIER), is_joined=False)
    if name in ANGLED_GATES:
        angle = qubits.pop(0)
        written = "array" if getattr(angle, "ndim", 0) else f"{angle:.3g}"
        label = f"{name.removeprefix('c').capitalize()}({written})"
    ends = {"cx": (DOT, TARGET), "cz": (DOT, DOT), "crx": (DOT, label), "swap": (CROSS, CROSS)}
    return Symbol(dict(zip(qubits, ends.get(name, (label, label)), strict=False)))


def _columns(num_qubits: int, data: Iterable[Sequence[Any]]) -> list[list[Symbol]]:
    """Each gate stands as far to the left as the wires that it covers allow."""
    columns: list[list[Symbol]] = []
    free = [0] * num_qubits
    for entry in data:
        symbol = _symbol(entry, num_qubits)
        if not symbol.marks:
            continue
        span = symbol.span
        at = max(free[span.start : span.stop])
        free[span.start : span.stop] = [at + 1] * len(span)
        if at == len(columns):
            columns.append([])
        columns[at].append(symbol)
    return columns


def _letters(column: list[Symbol]) -> int:
    return max((len(mark) for symbol in column for mark in symbol.marks.values()), default=0)


def _text_cells(column: list[Symbol], num_qubits: int) -> list[str]:
    marks = [""] * (2 * num_qubits - 1)
    for symbol in column:
        if symbol.is_joined:
            for row in range(2 * symbol.span[0], 2 * symbol.span[-1]):
                marks[row] = "┼│"[row % 2]
        for qubit, mark in symbol.marks.items():
            marks[2 * qubit] = mark
    width = _letters(column) + 2
    return [mark.center(width, "─ "[row % 2]) for row, mark in enumerate(marks)]


def _y(qubit: int) -> int:
    return qubit * WIRE_GAP_PX + WIRE_GAP_PX // 2


def _svg_text(text: str, x: int, y: int) -> str:
    return f'<text x="{x}" y="{y + 4}" fill="{INK}" stroke="none">{escape(text)}</text>'


def _svg_symbol(symbol: Symbol, x: int, room: int) -> Iterator[str]:
    if symbol.is_joined:
        yield f'<path d="M{x} {_y(symbol.span[0])}V{_y(symbol.span[-1])}"/>'
    for qubit, mark in symbol.marks.items():
        y = _y(qubit)
        shapes = {
            DOT: f'<circle cx="{x}" cy="{y}" r="3.5" fill="{INK}"/>',
            TARGET: f'<circle cx="{x}" cy="{y}" r="7" fill="white"/>'
            f'<path d="M{x - 7} {y}h14m-7 -7v14"/>',
            CROSS: f'<path d="M{x - 5} {y - 5}l10 10m0 -10l-10 10"/>',
            BARRIER: f'<path d="M{x} {qubit * WIRE_GAP_PX}v{WIRE_GAP_PX}" stroke-dasharray="4"/>',
        }
        yield shapes.get(mark) or (
            f'<rect x="{x - room // 2 + 4}" y="{y - 10}" width="{room - 8}" height="20" rx="4" '
            f'fill="{BOX}"/>{_svg_text(mark, x, y)}'
        )
