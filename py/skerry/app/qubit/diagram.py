"""The circuit diagram. Its gates are buttons, and a long wire wraps like a line of text."""

from skerry.app.qubit.sequence import Gate

METER = """
    <svg viewBox="0 0 32 32" role="img" aria-label="Measurement">
      <path d="M6 22a10 10 0 0 1 20 0M16 22l8-13"/>
    </svg>"""


def diagram(gates: list[Gate], chosen: int | None) -> str:
    boxes = "".join(_box(gate, index, index == chosen) for index, gate in enumerate(gates))
    return f"""
        <ol class="diagram" aria-label="Circuit diagram">
          <li><span class="start">|0⟩</span></li>{boxes}
          <li class="end"><span class="meter">{METER}</span></li>
        </ol>"""


def symbol(name: str) -> str:
    """A gate's name as textbooks set it."""
    return f"R<sub>{name[1]}</sub>" if len(name) == 2 else name.upper()


def _box(gate: Gate, index: int, is_chosen: bool) -> str:
    spoken = f"Gate {index + 1}: {gate.name} {gate.angle_label}".strip()
    return f"""
        <li><button class="gate" data-action="choose {index}" aria-label="{spoken}"
                    aria-pressed="{str(is_chosen).lower()}">
          <span>{symbol(gate.name)}</span><small>{gate.angle_label}</small>
        </button></li>"""
