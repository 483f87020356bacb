"""The circuit behind one cell of an island, and how its P(1) became that cell's height."""

import math
from math import pi, tau
from typing import NamedTuple

import numpy as np

from skerry.app import gate_list
from skerry.app.gate_list import ListedGate
from skerry.circuits.gates import unpack
from skerry.errors import RecipeError
from skerry.generators import choice_of, family_of, shaping
from skerry.measurements import island_circuit, matching_measurement
from skerry.outcomes import run_circuit
from skerry.quantum import probabilities
from skerry.recipe import Recipe
from skerry.settings.gate_text import MAX_GATES
from skerry.world import World


class CellCircuit(NamedTuple):
    gates: str
    title: str
    explanation: str
    recipe: Recipe

    def is_showing(self, recipe: Recipe) -> bool:
        """Whether a recipe still has this circuit on its Qubit tab, and the world behind it."""
        return recipe.qubit == self.gates and shaping(recipe) == shaping(self.recipe)


def circuit_of_cell(world: World, row: int, column: int) -> CellCircuit:
    """`row` and `column` index the world's heights."""
    last = len(world.heights) - 1
    if not (0 <= row <= last and 0 <= column <= last):
        raise RecipeError(f"the cell is ({row}, {column}); choose a row and column of 0 to {last}")
    island, place = island_circuit(world.recipe), (row / last, column / last)
    y, x = _nearest(place, island.side)
    gates = [
        ListedGate(
            name,
            None
            if angle is None
            else _reduced_angle(np.broadcast_to(angle, (1, island.side))[0, x]),
        )
        for name, _, angle in unpack(island.build(island.side, slice(y, y + 1))).gates
    ]
    remark = ""
    if len(gates) > MAX_GATES:
        gates[:2] = _merged_with_x(gates[1])
        remark = " To fit here, the opening x is merged with the gate after it."
    text = gate_list.written(gates)
    chance = float(probabilities(gate_list.circuit(text))[1])
    explanation = _explanation(world.recipe, place, chance, world.heights[row, column]) + remark
    title = f"Row {row}, column {column} of {choice_of(world.recipe)}"
    return CellCircuit(text, title, explanation, world.recipe)


def _nearest(place: tuple[float, float], side: int) -> tuple[int, int]:
    """The row and column of a place that is given as fractions of the map's side."""
    return round(place[0] * (side - 1)), round(place[1] * (side - 1))


def _reduced_angle(angle: float) -> float:
    """The angle within ±2π. The gate is the same, as rotations repeat after 4π."""
    return math.remainder(angle, 2 * tau) + 0.0


def _merged_with_x(gate: ListedGate) -> list[ListedGate]:
    """Fewer gates that take |0⟩ where `x` and then this gate do, up to a global phase."""
    match gate:
        case ListedGate("rx" | "ry", float(angle)):
            return [ListedGate(gate.name, _reduced_angle(angle + pi))]
        case ListedGate("h"):
            return [ListedGate("ry", -pi / 2)]
        case ListedGate("x" | "y"):
            return []
    return [ListedGate("x")]


def _explanation(recipe: Recipe, place: tuple[float, float], chance: float, height: float) -> str:
    explanation = f"Measured along z, this circuit reads 1 with probability {chance:.3f}. "
    if estimate := _estimate_source(recipe):
        chances = run_circuit(island_circuit(recipe), recipe).chances
        chance = float(chances[_nearest(place, len(chances))])
        explanation += f"This world used {estimate} instead, which gave P(1) = {chance:.3f}. "
    return explanation + family_of(recipe).cell_explanation.format(square=chance**2, height=height)


def _estimate_source(recipe: Recipe) -> str:
    """What the world used instead of the exact P(1), or "" if it used that."""
    if measured := matching_measurement(recipe, "island"):
        return f"counts from a coarser grid ({measured.source})"
    if recipe.shots:
        return f"{recipe.shots:,} shots" + (" with readout noise" if recipe.noise else "")
    return "a noisy readout" if recipe.noise else ""
