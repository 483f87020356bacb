from math import pi

import numpy as np
import pytest
from qiskit.quantum_info import Statevector, entropy, partial_trace

from skerry import Recipe, generate
from skerry.app.tartan.entanglement import bits, entanglement, sentence
from skerry.quantum.qiskit_program import to_qiskit_program
from skerry.running.measurements import device_circuit
from skerry.settings.weaves import WEAVES

ONE_CELL = "16:z"


def said(**settings):
    recipe = Recipe(**settings)
    return sentence(entanglement(recipe), recipe.weave)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("weave", WEAVES)
def test_the_shares_and_the_entropy_are_qiskits(weave, axis):
    recipe, program = Recipe(weave=weave, axis=axis, cells=8, angle=0.7), {}
    exec(to_qiskit_program(device_circuit(recipe, "tartan")), program)
    rows = partial_trace(Statevector(program["qc"]), [3, 4, 5])
    shares = entanglement(recipe).cloth
    assert np.allclose(shares, np.linalg.eigvalsh(rows.data)[::-1])
    assert bits(shares) == pytest.approx(entropy(rows))


@pytest.mark.parametrize("shuffle", range(3))
def test_one_qubit_gates_never_change_it(shuffle):
    found = entanglement(Recipe(weave="h rows; rx(angle*i); t cols", shuffle=shuffle))
    assert np.allclose(found.cloth, found.motif)


@pytest.mark.parametrize("shuffle", range(4))
def test_it_is_that_of_the_cloth_as_it_is_shuffled(shuffle):
    """These amplitudes are all positive, so they can be read back from the heights."""
    recipe = Recipe(mode="tartan", weave="twill", motif=ONE_CELL, decode="linear", shuffle=shuffle)
    heights = generate(recipe).heights
    amplitudes = np.sqrt(heights / heights.sum())
    expected = np.linalg.eigvalsh(amplitudes @ amplitudes.T)[::-1]
    assert np.allclose(entanglement(recipe).cloth, expected)


def test_the_sentence_says_what_the_gates_did():
    assert said(motif=ONE_CELL) == (
        "One-qubit gates leave the entanglement between rows and columns at the motif's "
        "0.00 bits, out of 4: the state is a single plaid."
    )
    four_bell_pairs = said(motif=ONE_CELL, weave="h rows; cx")
    assert "raise" in four_bell_pairs
    assert "from the motif's 0.00 bits to 4.00, out of 4" in four_bell_pairs
    diagonal = "4:z4z4z4z"
    assert "2.00 bits, out of 2: the state is a sum of 4 plaids" in said(motif=diagonal, angle=pi)
    assert said(motif=diagonal, weave="cx").startswith("Two-qubit gates lower")
    assert said(motif=diagonal, weave="cz").startswith("These gates leave")


def test_an_empty_motif_has_none():
    assert entanglement(Recipe(motif="4:")) is None
