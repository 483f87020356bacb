"""Recipe → circuits. A world has up to two: one qubit for each cell of land, and the tartan."""

from skerry.errors import RecipeError, shown
from skerry.quantum import QuantumCircuit
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain import landforms, measurement, motifs, natural, tartans
from skerry.terrain.overlays import OVERLAYS
from skerry.terrain.strips import ALL_ROWS


def preset_of(recipe: Recipe) -> str:
    """The preset that shapes the land. An explorer's is always `ridge`."""
    return "ridge" if recipe.mode == "explore" else recipe.preset


def uses_tartan(recipe: Recipe) -> bool:
    return recipe.mode == "tartan" or preset_of(recipe) in (*natural.PRESETS, *OVERLAYS)


def island_side(recipe: Recipe) -> int:
    """The side of the grid that the one-qubit circuit runs on."""
    return natural.LANDFORM_SIDE if preset_of(recipe) in natural.PRESETS else recipe.size


def landform_of(recipe: Recipe) -> landforms.Landform:
    """The gates and extent of any preset but a natural one."""
    preset = preset_of(recipe)
    if preset == "custom":
        return landforms.Landform(recipe.extent, recipe.gates)
    return landforms.PRESETS["classic" if preset in OVERLAYS else preset]


def cells_of(recipe: Recipe, side: int, rows: slice = ALL_ROWS) -> landforms.Cells:
    path = recipe.walk if recipe.mode == "explore" else None
    return landforms.Cells(landform_of(recipe).extent, side, recipe.seed, path, rows)


def island_circuit(recipe: Recipe, side: int, rows: slice = ALL_ROWS) -> QuantumCircuit:
    """One qubit, with angles that broadcast to these rows of a [side, side] grid."""
    if preset_of(recipe) in natural.PRESETS:
        return natural.landform(recipe.preset, recipe.seed, side, rows)
    return landforms.circuit(landform_of(recipe).gates, cells_of(recipe, side, rows))


def motif_of(recipe: Recipe) -> Floats:
    return motifs.heights(recipe.motif, recipe.cells, recipe.seed)


def tartan_circuit(recipe: Recipe) -> QuantumCircuit | None:
    return tartans.circuit(motif_of(recipe), recipe.angle, recipe.axis)


def device_circuit(recipe: Recipe, part: str) -> QuantumCircuit:
    """What a device runs for "island" or "tartan". An island's angles broadcast to 51×51."""
    if part not in measurement.PARTS:
        raise RecipeError(f"part is {shown(part)}; choose {' or '.join(measurement.PARTS)}")
    if part == "island":
        return island_circuit(recipe, measurement.ISLAND_SIDE)
    if circuit := tartan_circuit(recipe):
        return circuit
    raise RecipeError("the motif is empty, so there is no circuit; paint at least one cell")
