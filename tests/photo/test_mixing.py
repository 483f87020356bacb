from math import pi

import numpy as np
import pytest
import qiskit
from qiskit.quantum_info import Statevector
from tests.photo.test_blur import noise

from skerry.photo.blur import Effect, blur_in_pieces, blur_photo
from skerry.pieces import finish
from skerry.portable.gray_grid import basis_states


def mixed(first, second, mix, angle=0, axis="x"):
    return finish(blur_in_pieces(first, Effect(angle, axis, 0, mix), second))


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(("angle", "mix"), [(0, 0.5), (0.4, 0.2), (1.3, 0.85)])
def test_a_mix_is_qiskits_circuit_on_one_more_qubit(axis, angle, mix):
    first, second = (noise((4, 8, 3), np.uint16, seed) // (32 + 50 * seed) for seed in (0, 1))
    circuit = qiskit.QuantumCircuit(6)
    getattr(circuit, f"r{axis}")(angle, range(5))
    circuit.ry(-pi * mix, 5)
    result, cells = mixed(first, second, mix, angle, axis), basis_states((4, 8))
    for channel in range(3):
        one, two = first[..., channel].astype(float), second[..., channel].astype(float)
        state = np.zeros(64)
        state[cells], state[32 + cells] = np.sqrt(one), np.sqrt(two)
        reads_zero = (
            Statevector(state / np.linalg.norm(state)).evolve(circuit).probabilities()[cells]
        )
        light = np.cos(pi * mix / 2) ** 2 * one.sum() + np.sin(pi * mix / 2) ** 2 * two.sum()
        assert np.allclose(result[..., channel], light * reads_zero / reads_zero.sum(), 0, 0.51)


def test_light_that_both_pictures_have_adds_up_beyond_a_fade():
    first, second = np.uint8([[[60], [60], [0], [0]]]), np.uint8([[[60], [0], [60], [0]]])
    assert mixed(first, second, 0.5).ravel().tolist() == [80, 20, 20, 0]  # a fade: 60, 30, 30, 0


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_the_ends_are_the_two_pictures(channels, dtype):
    first, second = (noise((70, 33, channels), dtype, seed) for seed in (0, 1))
    first[:9], second[5:20] = 0, 0
    for mix, picture in enumerate([first, second]):
        assert np.array_equal(mixed(first, second, mix), picture)
        assert np.allclose(mixed(first, second, mix, 0.4), blur_photo(picture, 0.4), 0, 1)


def test_a_picture_mixed_with_itself_is_itself():
    photo = noise((9, 20, 4))
    seen = photo[..., 3] > 0
    assert np.array_equal(mixed(photo, photo, 0.3)[seen], photo[seen])


def test_the_result_has_the_depth_and_channels_of_either():
    grey, deep = noise((5, 6, 1)), noise((5, 6, 4), np.uint16)
    widened = np.dstack([grey.repeat(3, 2), np.full((5, 6), 255)]) * 257
    assert np.array_equal(mixed(grey, deep, 0), widened)
    assert np.array_equal(mixed(grey, deep, 1), deep)


def test_hidden_colour_has_no_say():
    red, hidden_green = np.full((4, 4, 4), (200, 0, 0, 255)), np.full((4, 4, 4), (0, 255, 0, 0))
    assert (mixed(np.uint8(red), np.uint8(hidden_green), 1 / 3) == (200, 0, 0, 191)).all()
