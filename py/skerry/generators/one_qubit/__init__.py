"""One-qubit islands: each cell runs `x` and then a few gates, and its height is P(1)²."""

from skerry.cache import Cache
from skerry.generators.family import MAP_SETTINGS, Circuits, Family, Outcomes, Preset, Quality
from skerry.generators.one_qubit.cells import GateTerrain, island_circuit, island_heights
from skerry.ground.record import Ground
from skerry.settings import CLASSIC_GATES, Settings, gate_text
from skerry.settings.walk_text import REACH

RIPPLES = "rx(pi*x/32) ry(pi*y/32) rx(pi*x/16) ry(pi*y/16) rx(pi*x/8) ry(pi*y/8)"
RIDGE = GateTerrain(REACH, "rx(pi*(x+xs)/64) ry(pi*(y+ys)/64)")
CLASSIC = GateTerrain(25, CLASSIC_GATES)

PRESETS: dict[str, Preset[GateTerrain | None]] = {
    "peak": Preset(
        "Peak (one qubit)",
        "Two rotations make a hill. Only shots use the seed.",
        GateTerrain(15, "rx(pi*x/32) ry(pi*y/32)"),
    ),
    "ripples": Preset(
        "Ripples (one qubit)",
        "Six rotations make waves. Only shots use the seed.",
        GateTerrain(15, RIPPLES),
    ),
    "ridge": Preset("Ridge (one qubit)", "A random walk drags the peak out into a ridge.", RIDGE),
    "classic": Preset(
        "Classic (one qubit)", "The original island: valleys between four walkers.", CLASSIC
    ),
    "custom": Preset(
        "Custom (your own gates)",
        "Every cell runs the gates that you write.",
        None,
        settings=("gates", "extent"),
    ),
}


def landform_of(settings: Settings) -> GateTerrain:
    return PRESETS[settings.preset].parameters or GateTerrain(settings.extent, settings.gates)


def circuits(settings: Settings) -> Circuits:
    return {"island": island_circuit(landform_of(settings), settings)}


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    return Ground(island_heights(outcomes["island"], settings.size))


def uses_seed(settings: Settings) -> bool:
    gates = gate_text.parse(landform_of(settings).gates, gate_text.VARIABLES)
    walks = any(angle.names & {"w", "xs", "ys"} for _, angle in gates if angle)
    return walks or settings.shots > 0


FAMILY = Family(
    presets=PRESETS,
    settings=MAP_SETTINGS,
    circuits=circuits,
    assemble=assemble,
    uses_seed=uses_seed,
    method=(
        "Every cell turns one qubit by angles that depend on where the cell is. "
        "Its height is the square of its chance of reading 1, and nothing else is added."
    ),
    cell_explanation="The cell's height is P(1)² = {height:.3f}.",
)
