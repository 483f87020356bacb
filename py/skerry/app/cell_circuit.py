"""The circuit behind one cell of an island, and how its P(1) became that cell's height."""

import math
from fractions import Fraction
from math import pi, tau
from typing import NamedTuple

import numpy as np

from skerry.app import gate_list
from skerry.app.gate_list import ListedGate
from skerry.circuits.gates import unpack
from skerry.errors import RecipeError, counted
from skerry.generators import choice_of, family_of, has_tiles, settings_read, shaping
from skerry.generators.family import IslandCircuit
from skerry.generators.landscape.assembly import frames, scale_of
from skerry.generators.one_qubit.cells import island_heights
from skerry.quantum import probabilities
from skerry.recipe import Recipe
from skerry.running.measurements import island_circuit, matching_measurement
from skerry.running.outcomes import run_circuit
from skerry.settings import paint
from skerry.settings.gate_text import MAX_GATES
from skerry.settings.tiles import WHOLE_MAP, Tile
from skerry.world import World


class OpenSeaError(RecipeError):
    """A cell of the ocean that lies in no island's frame."""


class Spot(NamedTuple):
    island: IslandCircuit
    place: tuple[float, float]  # down and across its frame, from 0 to 1
    which: str  # says which island it is, where there are many


class CellCircuit(NamedTuple):
    gates: str
    title: str
    explanation: str
    recipe: Recipe

    def is_showing(self, recipe: Recipe) -> bool:
        """Whether a recipe still has this circuit on its Qubit tab, and the world behind it."""
        # The map may have shown another tile, at another size, than the recipe's own.
        changed = {name for name, _ in shaping(recipe).items() ^ shaping(self.recipe).items()}
        ignored = {"tile", "size"} if has_tiles(recipe) else set()
        return recipe.qubit == self.gates and changed <= ignored


def circuit_of_cell(world: World, row: int, column: int) -> CellCircuit:
    """`row` and `column` index the world's heights."""
    last = len(world.heights) - 1
    if not (0 <= row <= last and 0 <= column <= last):
        raise RecipeError(f"the cell is ({row}, {column}); choose a row and column of 0 to {last}")
    recipe = world.recipe
    island, place, which = _island_at(recipe, row, column, last)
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
    if "paint" in settings_read(recipe) and paint.for_qubits(recipe.paint):
        gates, remark = _with_paint_explained(gates)
    if len(gates) > MAX_GATES + 1:
        gates, remark = gates[:-2], " The two gates of the paint do not fit here."
    if len(gates) > MAX_GATES:
        gates[:2] = _merged_with_x(gates[1])
        remark += " To fit here, the opening x is merged with the gate after it."
    if "paint" in settings_read(recipe) and paint.for_sculpting(recipe.paint):
        remark += " Level, lake, river and cliff strokes are classical, and add no gate."
    text = gate_list.written(gates)
    explanation = _explanation(world, (row, column), island, place, _chance(gates))
    tile = f", tile {recipe.tile}" if recipe.tile != WHOLE_MAP else ""
    title = f"Row {row}, column {column} of {choice_of(recipe)}{tile}"
    return CellCircuit(text, title, which + explanation + remark, recipe)


def _island_at(recipe: Recipe, row: int, column: int, last: int) -> Spot:
    if not has_tiles(recipe):
        return Spot(island_circuit(recipe), (row / last, column / last), "")
    zoom, x, y = Tile.read(recipe.tile)
    # In fractions, as a float would misplace a far tile.
    down, across = (
        (start + Fraction(cell, last)) * scale_of(recipe).cells / 2**zoom
        for start, cell in ((y, row), (x, column))
    )
    found = frames(recipe)
    places = {
        part: (float((down - frame.top) / frame.cells), float((across - frame.left) / frame.cells))
        for part, frame in found.items()
    }
    circuits = family_of(recipe).circuits(recipe)
    spots = {
        part: Spot(island, place, "")
        for part, place in places.items()
        if min(place) >= 0 and max(place) <= 1
        if isinstance(island := circuits[part], IslandCircuit)
    }
    if not spots:
        raise OpenSeaError("This is open sea between the islands, so no qubit lies behind it.")
    if "island" in spots:
        return spots["island"]

    def height(part: str) -> float:
        chances = run_circuit(spots[part].island, recipe).chances
        return float(chances[_nearest(places[part], len(chances))])

    part = max(spots, key=height)  # where frames overlap, the higher land is what shows
    which = (
        f"Each island of the ocean has its own circuit. This island's kind is {found[part].kind}. "
    )
    return spots[part]._replace(which=which)


def _with_paint_explained(gates: list[ListedGate]) -> tuple[list[ListedGate], str]:
    """A painted landform ends with the two gates of the paint: see landscape/landform/."""
    unpainted, turns = gates[:-2], gates[-2:]
    if not any(gate.angle for gate in turns):
        return unpainted, " No paint reaches this cell."
    before, after = (_chance(each) for each in (unpainted, gates))
    way = "up towards |1⟩, which is land" if after > before else "down towards |0⟩, which is sea"
    first = (
        "undoes the seed's flattening" if turns[0].name == "rx" else "swings the qubit to face |+⟩"
    )
    return gates, (
        f" The last two gates are the paint. Without them the seed gives P(1) = {before:.3f}. "
        f"The {turns[0].name} {first}, and the ry sets the painted height: together they "
        f"turn the qubit {way}."
    )


def _chance(gates: list[ListedGate]) -> float:
    return float(probabilities(gate_list.circuit(gate_list.written(gates)))[1])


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


def _explanation(
    world: World,
    cell: tuple[int, int],
    island: IslandCircuit,
    place: tuple[float, float],
    chance: float,
) -> str:
    recipe, family = world.recipe, family_of(world.recipe)
    explanation = f"Measured along z, this circuit reads 1 with probability {chance:.3f}. "
    if estimate := _estimate_source(recipe):
        outcome, blend = run_circuit(island, recipe), ""
        if family.stages:  # it starts from a coarse landform
            chance = float(outcome.chances[_nearest(place, len(outcome.chances))])
        else:
            chance = math.sqrt(island_heights(outcome, recipe.size)[cell])
            blend = ", blended from the nearest counts" * (len(outcome.chances) != recipe.size)
        explanation += (
            f"This world used {estimate} instead, which gave P(1) = {chance:.3f}{blend}. "
        )
    height = world.heights[cell]
    ending = family.wording(recipe.edition).cell_explanation
    return explanation + ending.format(square=chance**2, height=height)


def _estimate_source(recipe: Recipe) -> str:
    """What the world used instead of the exact P(1), or "" if it used that."""
    if measured := matching_measurement(recipe, "island"):
        return f"counts from a coarser grid ({measured.source})"
    if recipe.shots:
        return counted(recipe.shots, "shot") + (" with readout noise" if recipe.noise else "")
    return "a noisy readout" if recipe.noise else ""
