import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from skerry import Recipe
from skerry.quantum import probabilities
from skerry.running.measurements import island_circuit, with_measurement
from skerry.running.outcomes import run_circuit
from skerry.running.sources import describe_source


def island_outcome(recipe):
    return run_circuit(island_circuit(recipe), recipe)


def measured(recipe, **sources):
    for part, source in sources.items():
        counts = np.ones(256 if part == "tartan" else (51, 51))
        recipe = with_measurement(recipe, part, source, "device", 256, counts)
    return recipe


VOLCANO = measured(Recipe(preset="volcano"), tartan="simulated device")
WOVEN = measured(Recipe(preset="woven"), island="hardware")


@pytest.mark.parametrize(
    ("recipe", "label"),
    [
        (Recipe(), "Exact probabilities"),
        (Recipe(shots=9), "Sampled with shots"),
        (Recipe(noise=0.1), "Exact probabilities, with readout noise"),
        (Recipe(shots=9, noise=0.1), "Sampled with shots and readout noise"),
        (Recipe(shots=9, motif="4:"), "Sampled with shots"),
        (Recipe(shots=9, noise=0.1, motif="4:", mode="tartan"), "Exact probabilities"),
        (VOLCANO, "Tartan measured on a simulated device; landform exact"),
        (replace(VOLCANO, mode="tartan", noise=0.1), "Measured on a simulated device"),
        (replace(VOLCANO, angle=1), "Exact probabilities"),
        (replace(VOLCANO, preset="peak"), "Exact probabilities"),
        (
            replace(WOVEN, shots=9, noise=0.1),
            "Island measured on quantum hardware; tartan sampled with shots and readout noise",
        ),
        (measured(WOVEN, tartan="hardware"), "Measured on quantum hardware"),
        (
            measured(VOLCANO, island="hardware"),
            "Landform measured on quantum hardware; tartan measured on a simulated device",
        ),
    ],
)
def test_a_label_says_how_each_part_was_got(recipe, label):
    assert describe_source(recipe) == label


def test_your_own_heightmap_has_no_circuit_to_label():
    assert describe_source(WOVEN, has_base=True) == "Exact probabilities"


@pytest.mark.parametrize("gates", ["h", "rx(x)", "ry(y)", "rx(x*y/9 + d) ry(w*xs - ys)"])
def test_strips_give_the_bits_of_one_whole_circuit(gates):
    recipe = Recipe(preset="custom", gates=gates, size=450)
    whole = probabilities(island_circuit(recipe).build(450))[1].clip(0, 1)
    assert_array_equal(island_outcome(recipe).chances, np.broadcast_to(whole, (450, 450)))


@pytest.mark.slow
def test_many_gates_hold_no_grid_each():
    gates = " ".join(f"rx(x*y/{divisor})" for divisor in range(1, 33))
    tracemalloc.start()
    try:
        grid = island_outcome(Recipe(preset="custom", gates=gates, size=768)).chances
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * grid.nbytes
