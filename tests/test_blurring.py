"""The Gray grid, encoding and blur."""

from math import inf, nan, pi

import numpy as np
import pytest
import qiskit
from numpy.testing import assert_allclose, assert_array_equal
from qiskit.quantum_info import Statevector

from skerry import Recipe, SkerryError, blur, encode, generate
from skerry.blurring import blurred_chances, rotations
from skerry.pieces import finish
from skerry.portable.gray_grid import basis_states, bit_string, shuffle
from skerry.quantum import probabilities, statevector
from skerry.settings.drawings import DRAWINGS

FACE = [(2, 6), (2, 5), (5, 6), (5, 5), (3, 1), (4, 1), (2, 1), (5, 1), (1, 2), (6, 2)]


def face():
    heights = np.zeros((8, 8))
    for x, y in FACE:
        heights[y, x] = 1
    return heights


def test_the_line_of_eight():
    line = " ".join(bit_string(x, 0, (1, 8)) for x in range(8))
    assert line == "000 100 110 010 011 111 101 001"
    assert bit_string(3, 5, (8, 8)) == "010111"


@pytest.mark.parametrize("shape", [(8, 8), (4, 32), (16, 2)])
def test_neighbours_differ_in_one_bit_even_across_the_edge(shape):
    states = basis_states(shape)
    assert sorted(states.flat) == list(range(states.size))
    for axis in (0, 1):
        assert (np.bitwise_count(states ^ np.roll(states, 1, axis)) == 1).all()


@pytest.mark.parametrize("shape", [(2, 2), (8, 8), (4, 32), (16, 2), (1, 4)])
@pytest.mark.parametrize("axis", "xy")
def test_encode_and_blur_match_qiskit(shape, axis):
    heights = np.random.default_rng(0).random(shape)
    state = np.zeros(heights.size)
    state[basis_states(shape)] = np.sqrt(heights / heights.sum())
    assert_allclose(statevector(encode(heights)), state, atol=1e-12)

    layer = qiskit.QuantumCircuit(heights.size.bit_length() - 1)
    getattr(layer, f"r{axis}")(0.7, layer.qubits)
    expected = Statevector(state).evolve(layer).probabilities()[basis_states(shape)]
    assert_allclose(blur(heights, 0.7, axis), expected / expected.max(), atol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("axis", "xy")
def test_a_large_blur_matches_the_rotation_written_out(axis):
    heights = np.random.default_rng(0).random((512, 512))
    cos, sin = np.cos(0.2), np.sin(0.2)
    gate = [[cos, -sin], [sin, cos]] if axis == "y" else [[cos, -1j * sin], [-1j * sin, cos]]
    line = np.ones((1, 1))
    for _ in range(9):
        line = np.kron(line, gate)
    gray = np.arange(512) ^ np.arange(512) >> 1
    line = line[gray][:, gray]
    expected = abs(line @ np.sqrt(heights) @ line.T) ** 2
    assert_allclose(blur(heights, 0.4, axis), expected / expected.max(), atol=1e-12)


@pytest.mark.parametrize("has_blas", [True, False])  # the browser has none
@pytest.mark.parametrize("seed", range(16))
def test_pieces_match_qiskit_on_the_mirrored_map(monkeypatch, has_blas, seed):
    monkeypatch.setattr("skerry.quantum.layer.HAS_BLAS", has_blas)
    monkeypatch.setattr("skerry.blurring.STRIP_LINES", 5)
    random = np.random.default_rng(seed)
    heights = random.random(random.integers(1, [9, 40]))
    angle = [0, 1e-9, 0.01, pi / 2, pi, 2 * pi, -2.5, 0.4][seed // 2]
    gates = rotations(heights.shape, angle, "xy"[seed % 2], random.choice([-1, 0, 0.5]))

    margins = [(0, 2 ** (side - 1).bit_length() - side) for side in heights.shape]
    mirrored = np.pad(heights, margins, "symmetric")
    state = np.zeros(mirrored.size)
    state[basis_states(mirrored.shape)] = np.sqrt(mirrored)
    circuit = qiskit.QuantumCircuit(gates.num_qubits)
    for name, turn, qubit in gates.data:
        getattr(circuit, name)(turn, qubit)
    expected = abs(Statevector(state).evolve(circuit).data[basis_states(mirrored.shape)]) ** 2
    found = finish(blurred_chances(heights, gates))
    assert_allclose(found, expected[: len(heights), : heights.shape[1]], atol=1e-12)


@pytest.mark.parametrize("angle", [1e-4, 0.08, 0.09, pi / 2, pi - 0.09])
@pytest.mark.parametrize("axis", "xy")
def test_without_blas_single_precision_holds_on_the_longest_side(monkeypatch, angle, axis):
    levels = np.random.default_rng(0).integers(0, 256, (2, 4096), np.uint8)
    gates = rotations(levels.shape, angle, axis)
    exact = finish(blurred_chances(levels.astype(float), gates))
    monkeypatch.setattr("skerry.quantum.layer.HAS_BLAS", False)
    assert_allclose(finish(blurred_chances(levels, gates)), exact, rtol=1e-4, atol=0.05)


def test_the_face():
    assert_array_equal(DRAWINGS["face"], face()[::-1])
    assert_allclose(blur(face(), 0), face())
    cells = blur(face(), pi / 10)[[6, 5, 1, 2], [2, 2, 3, 1]]
    assert cells == pytest.approx([0.374356, 0.527864, 0.269697, 0.359036], abs=1e-6)


@pytest.mark.parametrize(("angle", "peak"), [(pi / 8, 0.045307), (pi / 2, 0.5)])
def test_the_checkerboard_gathers_at_two_points(angle, peak):
    board = DRAWINGS["checkerboard"]
    assert_array_equal(board, np.bitwise_count(basis_states((8, 8))) % 2)
    qc = encode(board)
    qc.ry(angle, range(6))
    chances = probabilities(qc)[basis_states((8, 8))]
    assert [chances[0, 0], chances[5, 5], chances.max()] == pytest.approx([peak] * 3, abs=1e-6)


def test_one_lit_cell():
    blurred = blur([[1, 0], [0, 0]], pi / 4, axis="x")
    assert blurred.ravel() == pytest.approx([1, 0.171573, 0.171573, 0.029437], abs=1e-6)


@pytest.mark.parametrize(
    ("side", "shots", "nominal"), [(8, None, 8192), (16, None, 4**8), (8, 99, 99)]
)
def test_the_log_scale_ends_at_a_tenth_of_a_shot(side, shots, nominal):
    heights = np.pad(face(), (0, side - 8))
    chances = blur(heights, 0.3, shots=shots, seed=1)
    chances /= chances.sum()
    expected = np.log(np.maximum(1, 10 * nominal * chances)) / np.log(10 * nominal * chances.max())
    assert_allclose(blur(heights, 0.3, log=True, shots=shots, seed=1), expected, atol=1e-12)


def test_rounding_dust_is_not_terrain():
    assert np.count_nonzero(blur(DRAWINGS["checkerboard"], pi / 2, log=True)) == 2


def test_shots_are_seeded_and_approach_the_exact_result():
    first, again, other = (blur(face(), 0.5, shots=10**9, seed=seed) for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert (first != other).any()
    assert_allclose(first, blur(face(), 0.5), atol=1e-3)


def test_a_shuffle_moves_bits_and_keeps_values():
    heights = np.arange(16.0).reshape(4, 4)
    assert_array_equal(shuffle(heights, [2, 3, 0, 1]), heights.T)
    assert sorted(shuffle(heights, [3, 0, 2, 1]).flat) == list(range(16))


@pytest.mark.parametrize("shape", [(1, 1), (5, 5), (1, 7), (3, 100), (33, 2)])
@pytest.mark.parametrize("log", [False, True])
def test_any_size_works_and_no_edge_darkens(shape, log):
    assert_allclose(blur(np.ones(shape), pi / 4, "x", log), np.ones(shape))
    assert_array_equal(blur(np.zeros(shape), pi / 4, log=log), np.zeros(shape))
    heights = np.random.default_rng(0).random(shape)
    assert_allclose(blur(heights, 0), heights / heights.max())


def test_x_is_gentle_with_an_island_and_y_is_not():
    island = generate(Recipe(preset="classic", size=128)).heights
    likeness = {
        axis: np.corrcoef(island.flat, blur(island, pi / 10, axis).flat)[0, 1] for axis in "xy"
    }
    assert likeness["x"] > 0.98 > 0.6 > likeness["y"]


def test_scale_moves_the_blur_from_near_cells_to_far_ones():
    spot = np.eye(1, 64, 20)
    near, far = (rotations(spot.shape, 0.5, "x", scale) for scale in (-1, 1))
    reach = [finish(blurred_chances(spot, g))[0] @ abs(np.arange(64) - 20) for g in (near, far)]
    assert reach[1] > 5 * reach[0]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: blur([[1, -2]], 1), "a height is -2.0"),
        (lambda: blur([[1, nan]], 1), "a height is nan"),
        (lambda: encode([[1, inf]]), "a height is inf"),
        (lambda: encode([[0, 0]]), "every height is 0"),
        (lambda: blur([1, 2], 1), r"shape \(2,\)"),
        (lambda: blur([[]], 1), r"shape \(1, 0\)"),
        (lambda: blur([[1], [1, 2]], 1), "differ in length"),
        (lambda: blur([[0]], nan), "angle is nan"),
        (lambda: blur([[1]], [1, 2]), "give one number"),
        (lambda: blur([[1]], 1, axis="z"), "axis is 'z'; choose x or y"),
        (lambda: blur([[1]], 1, shots=0), "shots is 0"),
    ],
)
def test_bad_input_is_named(mistake, message):
    with pytest.raises(SkerryError, match=message):
        mistake()
