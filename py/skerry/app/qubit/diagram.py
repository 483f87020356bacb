"""The circuit diagram and the palette of gates to add. Every gate is a button."""

from skerry.app.gate_list import ListedGate

MEANINGS = {
    "x": "half a turn about x",
    "y": "half a turn about y",
    "z": "half a turn about z",
    "h": "swaps the x and z axes",
    "s": "a quarter turn about z",
    "t": "an eighth of a turn about z",
    "rx": "any turn about x",
    "ry": "any turn about y",
    "rz": "any turn about z",
}
METER = """
    <svg class="meter" viewBox="0 0 32 32" role="img" aria-label="Measurement">
      <path d="M7 22a9 9 0 0 1 18 0M16 22l7-12"/>
    </svg>"""


def diagram(gates: list[ListedGate], chosen: int | None) -> str:
    """A button's value is its gate's index."""
    boxes = "".join(_box(gate, index, index == chosen) for index, gate in enumerate(gates))
    return f'<div class="wire"><span class="start">|0⟩</span>{boxes}{METER}</div>'


def gate_palette() -> str:
    """A button's value is its gate's name."""
    return "".join(
        f'<button class="gate" value="{name}" title="{name}: {meaning}">'
        f'<span class="visually-hidden">Add</span> {_symbol(name)}</button>'
        for name, meaning in MEANINGS.items()
    )


def _box(gate: ListedGate, index: int, is_chosen: bool) -> str:
    return f"""
        <button class="gate" value="{index}" aria-pressed="{str(is_chosen).lower()}">
          <span class="visually-hidden">Gate {index + 1}:</span>
          {_symbol(gate.name)} <small>{gate.angle_label}</small>
        </button>"""


def _symbol(name: str) -> str:
    """A gate's name with its axis as a subscript."""
    axis = f"<sub>{name[1]}</sub>" if len(name) == 2 else ""
    return f"<span>{name[0].upper()}{axis}</span>"
