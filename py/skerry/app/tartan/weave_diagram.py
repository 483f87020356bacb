"""A weave's circuit as SVG: a wire for each qubit, from the motif to its measurement."""

from collections.abc import Iterator

from skerry.app.gate_list import ListedGate
from skerry.circuits.gates import Gate

WIRE_GAP, HALF_GAP = 22, 8  # pixels between wires, and more between the rows' and the columns'
NAMES_WIDTH, MOTIF_WIDTH, METER_WIDTH, MARGIN = 52, 20, 20, 6
LEAST_WIDTH = 340
LEAST_SCALE = 0.75  # a longer circuit scrolls
LETTER_WIDTH = 6.2


def diagram(lines: list[list[Gate]], half: int) -> str:
    """`lines` holds the gates of each written line, on `half` row qubits and as many columns."""
    wires = [(qubit + 0.5) * WIRE_GAP + HALF_GAP * (qubit >= half) for qubit in range(2 * half)]
    height = 2 * half * WIRE_GAP + HALF_GAP
    columns = _columns(lines)
    widths = [max(map(_width, column)) for column in columns]
    left = NAMES_WIDTH + MOTIF_WIDTH + MARGIN
    width = max(LEAST_WIDTH, left + sum(widths) + MARGIN + METER_WIDTH)

    parts = [*_wires(wires, width), _motif(height)]
    x = (left + width - MARGIN - METER_WIDTH - sum(widths)) / 2
    for column, room in zip(columns, widths, strict=True):
        parts += [_gate(gate, x + room / 2, room, wires) for gate in column]
        x += room
    gates = [gate for line in lines for gate in line]
    pairs = sum(len(gate.qubits) == 2 for gate in gates)
    summary = (
        f"A circuit on {2 * half} qubits. One-qubit gates: {len(gates) - pairs}. "
        f"Two-qubit gates: {pairs}."
    )
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" tabindex="0" '
        f'style="min-width: {LEAST_SCALE * width:.0f}px" '
        f'aria-label="{summary}">{"".join(parts)}</svg>'
    )


def _columns(lines: list[list[Gate]]) -> list[list[Gate]]:
    """A two-qubit gate has a column to itself. Lines of others share one while wires are free."""
    columns: list[list[Gate]] = []
    taken: set[int] | None = None
    for line in filter(None, lines):
        qubits = {gate.qubits[0] for gate in line}
        if len(line[0].qubits) == 2:
            columns += [[gate] for gate in line]
            taken = None
        elif taken is None or qubits & taken:
            columns.append(list(line))
            taken = qubits
        else:
            columns[-1] += line
            taken |= qubits
    return columns


def _wires(wires: list[float], width: float) -> Iterator[str]:
    half, meter = len(wires) // 2, width - METER_WIDTH
    for qubit, y in enumerate(wires):
        name = ("rows", "cols")[qubit // half]
        yield (
            f'<text class="name" x="0" y="{y}">{name}[{qubit % half}]</text>'
            f'<path class="lead" d="M{NAMES_WIDTH} {y}H{meter:.0f}"/>'
            f'<path class="lead" d="M{meter + 3:.0f} {y + 4}a7 7 0 0 1 14 0m-7 0l5-9"/>'
        )


def _motif(height: int) -> str:
    x, y = NAMES_WIDTH + MOTIF_WIDTH / 2, height / 2
    return (
        f'<rect x="{NAMES_WIDTH}" y="2" width="{MOTIF_WIDTH}" height="{height - 4}" rx="4"/>'
        f'<text x="{x}" y="{y}" transform="rotate(-90 {x} {y})">Motif</text>'
    )


def _label(gate: Gate) -> str:
    """What the gate's box says, or "" if it is drawn without one."""
    if gate.name in ("cx", "cz", "swap"):
        return ""
    angle = ListedGate(gate.name, gate.angle).angle_label
    return f"{gate.name.removeprefix('c').capitalize()} {angle}".strip()


def _width(gate: Gate) -> float:
    return round(LETTER_WIDTH * len(label)) + 16 if (label := _label(gate)) else 17


def _gate(gate: Gate, x: float, room: float, wires: list[float]) -> str:
    first, y = wires[gate.qubits[0]], wires[gate.qubits[-1]]
    box = (
        f'<rect x="{x - room / 2 + 3}" y="{y - 9}" width="{room - 6}" height="18" rx="4"/>'
        f'<text x="{x}" y="{y}">{_label(gate)}</text>'
    )
    if len(gate.qubits) == 1:
        return box
    ends = {
        "cx": _dot(x, first) + f'<circle cx="{x}" cy="{y}" r="6"/>' + _cross(x, y, 6, 0),
        "cz": _dot(x, first) + _dot(x, y),
        "crx": _dot(x, first) + box,
        "rzz": _dot(x, first) + box,
        "swap": _cross(x, first, 4, 4) + _cross(x, y, 4, 4),
    }
    return f'<g class="joint"><path d="M{x} {first}V{y}"/>{ends[gate.name]}</g>'


def _dot(x: float, y: float) -> str:
    return f'<circle class="dot" cx="{x}" cy="{y}" r="3"/>'


def _cross(x: float, y: float, east: int, south: int) -> str:
    """Two strokes at right angles, one of which reaches that far from the centre."""
    return (
        f'<path d="M{x - east} {y - south}L{x + east} {y + south}'
        f'M{x - south} {y + east}L{x + south} {y - east}"/>'
    )
