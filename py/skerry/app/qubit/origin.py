"""The circuit behind one cell of an island, and how its P(1) became that cell's height."""

import math
from math import pi, tau
from typing import NamedTuple

import numpy as np

from skerry.app.qubit import sequence
from skerry.app.qubit.sequence import Gate
from skerry.circuits import island_circuit, island_side, preset_of
from skerry.errors import RecipeError
from skerry.outcomes import island_outcome, matching_measurement
from skerry.quantum import probabilities
from skerry.quantum.gates import unpack
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain import natural
from skerry.terrain.overlays import OVERLAYS
from skerry.terrain.program import MAX_GATES
from skerry.world import World


class Origin(NamedTuple):
    gates: str
    title: str
    story: str
    recipe: Recipe


def origin_of(world: World, row: int, column: int) -> Origin:
    """`row` and `column` index the world's heights."""
    last = len(world.heights) - 1
    if not (0 <= row <= last and 0 <= column <= last):
        raise RecipeError(f"the cell is ({row}, {column}); choose a row and column of 0 to {last}")
    side, spot = island_side(world.recipe), (row / last, column / last)
    gates = [
        Gate(
            name,
            None
            if angle is None
            else _within_a_turn(_at(np.broadcast_to(angle, (side, side)), spot)),
        )
        for name, _, angle in unpack(island_circuit(world.recipe, side)).gates
    ]
    remark = ""
    if len(gates) > MAX_GATES:
        gates[:2] = _after_x(gates[1])
        remark = " To fit here, the opening x is merged with the gate after it."
    text = sequence.written(gates)
    chance = float(probabilities(sequence.circuit(text))[1])
    story = _story(world.recipe, spot, chance, world.heights[row, column]) + remark
    title = f"Row {row}, column {column} of {preset_of(world.recipe)}"
    return Origin(text, title, story, world.recipe)


def _at(grid: Floats, spot: tuple[float, float]) -> float:
    """The sample nearest to a place that is given in shares of the map."""
    return float(grid[tuple(round(share * (len(grid) - 1)) for share in spot)])


def _within_a_turn(angle: float) -> float:
    """The same gate exactly, as rotations repeat after two turns."""
    return math.remainder(angle, 2 * tau) + 0.0


def _after_x(gate: Gate) -> list[Gate]:
    """Fewer gates that take |0⟩ where `x` and then this gate do, but for a global phase."""
    match gate:
        case Gate("rx" | "ry", float(angle)):
            return [Gate(gate.name, _within_a_turn(angle + pi))]
        case Gate("h"):
            return [Gate("ry", -pi / 2)]
        case Gate("x" | "y"):
            return []
    return [Gate("x")]


def _story(recipe: Recipe, spot: tuple[float, float], chance: float, height: float) -> str:
    story = f"Measured along z, this circuit reads 1 with probability {chance:.3f}. "
    if estimate := _estimate(recipe):
        chance = _at(island_outcome(recipe).chances, spot)
        story += f"This world used {estimate} instead, which gave P(1) = {chance:.3f}. "
    if preset_of(recipe) in natural.PRESETS:
        return story + (
            "That P(1) is the landform at the nearest point of a coarse grid, not yet a height: "
            "classical steps then warp it with the tartan, raise ridges and erode them, "
            f"which leaves this cell at {height:.3f}."
        )
    if preset_of(recipe) in OVERLAYS:
        return story + (
            f"Its square, {chance**2:.3f}, is the height of the classic island here. "
            f"Laying the tartan over that island, a classical step, leaves {height:.3f}."
        )
    return story + f"The cell's height is P(1)² = {height:.3f}."


def _estimate(recipe: Recipe) -> str:
    """What stood in for the exact P(1), if anything did."""
    if measured := matching_measurement(recipe, "island"):
        return f"counts from a coarser grid ({measured.source})"
    if recipe.shots:
        return f"{recipe.shots:,} shots" + (" with readout noise" if recipe.noise else "")
    return "a noisy readout" if recipe.noise else ""
