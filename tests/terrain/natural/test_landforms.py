import numpy as np
import pytest

from skerry.quantum import probabilities
from skerry.terrain import natural
from skerry.terrain.natural.landforms import distances, encloses, from_path


@pytest.mark.parametrize("preset", natural.PRESETS)
def test_the_circuit_matches_its_closed_form(preset):
    circuit = natural.landform(preset, "arran", 51)
    outward, aside = np.clip(distances(preset, "arran", 51), 0, 1)
    assert (circuit.num_qubits, len(circuit.data)) == (1, 4)
    expected = (np.cos(outward * np.pi / 2) * np.cos(aside * np.pi / 2)) ** 2
    assert probabilities(circuit)[1] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("preset", natural.PRESETS)
def test_the_side_is_only_resolution(preset):
    coarse, fine = (probabilities(natural.landform(preset, "bute", side))[1] for side in (33, 65))
    assert coarse == pytest.approx(fine[::2, ::2], abs=1e-6)


@pytest.mark.parametrize("preset", natural.PRESETS)
def test_a_landform_has_no_steps(preset):
    # A step keeps its height as the grid gets finer, whereas the rise of a slope shrinks.
    coarse, fine = (
        np.abs(np.diff(probabilities(natural.landform(preset, "coll", side))[1])).max()
        for side in (65, 257)
    )
    assert fine < 0.6 * coarse


def test_distance_from_a_path_and_the_inside_of_a_loop():
    square = np.array([(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)], float)
    x, y = np.array([[1.0, 5.0, -0.5]]), np.array([[1.0], [6.0]])
    assert from_path(x, y, square, 1, 1)[:, :2].tolist() == [[1, 3], [4, 5]]
    assert encloses(x, y, square).tolist() == [[True, False, False], [False] * 3]
