"""The fourteen quantum runes, each from its own six-qubit circuit. Standing stones carry them."""

from itertools import product
from math import pi

from skerry.generators.tartan.pattern import RUNE_ANGLES, tartan_circuit, tartan_heights
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.running.outcomes import run_circuit
from skerry.settings.drawings import RUNES


def quantum_runes() -> dict[str, Floats]:
    """By title: how deep each cell is cut, from 0 to 1."""
    runes = {}
    for angle, motif in product(RUNE_ANGLES, RUNES):
        recipe = Recipe(mode="tartan", motif=motif, angle=angle)
        cells = tartan_heights(recipe, run_circuit(tartan_circuit(recipe), recipe))
        title = f"Quantum rune {motif.removeprefix('rune')}, turned by π/{round(pi / angle)}"
        runes[title] = cells.round(3)
    return runes
