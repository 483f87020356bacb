import numpy as np
import pytest
from tests.marks import slow_except

from skerry import Recipe
from skerry.generators import natural
from skerry.generators.natural.landforms import distances, from_path
from skerry.generators.shared.walks import encloses
from skerry.quantum import probabilities
from skerry.running.measurements import island_circuit


@pytest.mark.parametrize("preset", natural.PRESETS)
def test_the_circuit_matches_its_closed_form(preset):
    circuit = island_circuit(Recipe(preset=preset, seed="arran")).build(51)
    layout = natural.PRESETS[preset].parameters.layout
    outward, aside = np.clip(distances(layout, preset, "arran", 51), 0, 1)
    assert circuit.num_qubits == 1
    expected = (np.cos(outward * np.pi / 2) * np.cos(aside * np.pi / 2)) ** 2
    assert probabilities(circuit)[1] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("preset", natural.PRESETS)
def test_the_side_is_only_resolution(preset):
    coarse, fine = (
        probabilities(island_circuit(Recipe(preset=preset, seed="bute")).build(side))[1]
        for side in (33, 65)
    )
    assert coarse == pytest.approx(fine[::2, ::2], abs=1e-6)


@pytest.mark.parametrize("preset", slow_except(natural.PRESETS, "highland"))
def test_a_landform_has_no_steps(preset):
    # A step keeps its height as the grid gets finer, whereas the rise of a slope shrinks.
    coarse, fine = (
        np.abs(
            np.diff(
                probabilities(island_circuit(Recipe(preset=preset, seed="coll")).build(side))[1]
            )
        ).max()
        for side in (65, 257)
    )
    assert fine < 0.6 * coarse


def test_distance_from_a_path_and_the_inside_of_a_loop():
    square = np.array([(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)], float)
    x, y = np.array([[1.0, 5.0, -0.5]]), np.array([[1.0], [6.0]])
    assert from_path(x, y, square, 1, 1)[:, :2].tolist() == [[1, 3], [4, 5]]
    assert encloses(x, y, square).tolist() == [[True, False, False], [False] * 3]
