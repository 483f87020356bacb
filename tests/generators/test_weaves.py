"""Weaves against Qiskit, and what each named one promises."""

from dataclasses import replace
from math import pi
from statistics import median

import numpy as np
import pytest
import qiskit
import qiskit.qasm3
from qiskit.quantum_info import Statevector

from skerry import Recipe, generate
from skerry.generators.tartan.pattern import motif_of
from skerry.portable.gray_grid import basis_states
from skerry.quantum import to_qasm
from skerry.quantum.qiskit_program import to_qiskit_program
from skerry.running.measurements import device_circuit
from skerry.settings import weave_text, weaves
from skerry.settings.measurement import digest
from skerry.settings.weaves import WEAVES

ENTANGLING = [name for name in WEAVES if name != "tartan"]


def cloth(weave, **settings):
    return generate(Recipe(mode="tartan", weave=weave, **settings)).heights


def plaid(heights):
    """The share of the variance that the means of the rows and of the columns explain."""
    return (heights.mean(axis=0).var() + heights.mean(axis=1).var()) / heights.var()


def by_qiskit(recipe, add_gates):
    """The linear cloth, from the motif and `add_gates(circuit, rows, cols)`."""
    motif = motif_of(recipe)
    amplitudes = np.zeros(motif.size)
    amplitudes[basis_states(motif.shape)] = np.sqrt(motif / motif.sum())
    half = len(motif).bit_length() - 1
    circuit = qiskit.QuantumCircuit(2 * half)
    add_gates(circuit, circuit.qubits[:half], circuit.qubits[half:])
    return as_cloth(Statevector(amplitudes).evolve(circuit), len(motif))


def as_cloth(state, side):
    chances = state.probabilities()[basis_states((side, side))]
    return chances / chances.max()


def twill(qc, rows, cols):
    qc.ry(pi / 2.2, rows)
    qc.ry(pi / 10, cols)
    qc.cx(rows, cols)


def argyle(qc, rows, cols):
    qc.cx(rows, cols)
    qc.ry(pi / 2, rows)
    qc.ry(pi / 8, cols)
    qc.cx(rows, cols)


def tweed(qc, rows, cols):
    qc.ry(pi / 2, rows)
    qc.ry(pi / 8, cols)
    qc.cx(rows, [*cols[1:], cols[0]])


@pytest.mark.parametrize("cells", [4, 32])
@pytest.mark.parametrize("gates", [twill, argyle, tweed])
def test_a_named_weave_is_its_circuit_in_qiskit(gates, cells):
    recipe = Recipe(mode="tartan", weave=gates.__name__, cells=cells, decode="linear")
    assert np.allclose(generate(recipe).heights, by_qiskit(recipe, gates), atol=1e-12)


def test_every_gate_and_way_of_naming_qubits_is_qiskits():
    text = """
        h rows; s cols[0]; t q[5]; x rows[-1]; y cols[1:]; z all[::2]
        rx(angle*(i+1)/n) cols; cz rows[0] cols; rz(30°) rows[1]
        crx(angle/2 + i) cols rows[::-1]; swap rows[:2] cols[-2:]; cx rows cols[2]; ry(angle)"""

    def gates(qc, rows, cols):
        qc.h(rows)
        qc.s(cols[0])
        qc.t(5)
        qc.x(rows[-1])
        qc.y(cols[1:])
        qc.z([0, 2, 4])
        for i in range(3):
            qc.rx(0.9 * (i + 1) / 3, cols[i])
        qc.cz(rows[0], cols)
        qc.rz(pi / 6, rows[1])
        for i in (2, 1, 0):
            qc.crx(0.45 + i, cols[2 - i], rows[i])
        qc.swap(rows[:2], cols[-2:])
        qc.cx(rows, cols[2])
        qc.ry(0.9, qc.qubits)

    recipe = Recipe(mode="tartan", weave=text, motif="rune3", angle=0.9, decode="linear")
    assert np.allclose(generate(recipe).heights, by_qiskit(recipe, gates), atol=1e-12)


@pytest.mark.parametrize("weave", ENTANGLING)
def test_the_copied_code_makes_the_same_cloth(weave, capsys):
    recipe = Recipe(mode="tartan", weave=weave, cells=4, angle=0.6, decode="linear")
    circuit, program = device_circuit(recipe, "tartan"), {}
    exec(to_qiskit_program(circuit), program)
    for copied in (qiskit.qasm3.loads(to_qasm(circuit)), program["qc"]):
        assert np.allclose(as_cloth(Statevector(copied), 4), generate(recipe).heights)


@pytest.mark.slow
@pytest.mark.parametrize("cells", [16, 32])
def test_twill_and_argyle_are_at_most_half_as_plaid_as_tartan(cells):
    def typical(weave):
        return median(plaid(cloth(weave, cells=cells, seed=f"motif {n}")) for n in range(40))

    assert max(typical("twill"), typical("argyle")) <= typical("tartan") / 2


def test_no_two_weaves_are_alike():
    likeness = np.corrcoef([cloth(weave, cells=32).ravel() for weave in WEAVES])
    assert (likeness - np.eye(len(WEAVES))).max() < 0.6


@pytest.mark.parametrize("weave", WEAVES)
def test_every_step_of_the_slider_and_the_axis_changes_the_cloth(weave):
    cloths = [cloth(weave, angle=step * pi / 8) for step in range(9)]
    assert min(abs(np.diff(cloths, axis=0)).mean(axis=(1, 2))) > 0.01
    assert abs(cloth(weave, axis="x") - cloths[2]).mean() > 0.01


@pytest.mark.slow
@pytest.mark.parametrize("weave", WEAVES)
def test_the_edge_of_a_tile_is_like_the_lines_between_its_cells(weave):
    cloths = np.array([cloth(weave, seed=f"motif {n}") for n in range(20)])
    for lines in (cloths, cloths.swapaxes(1, 2)):
        steps = abs(lines - np.roll(lines, 1, axis=1)).mean(axis=(0, 2))
        assert steps[0] <= 1.15 * steps[1:].max()


@pytest.mark.parametrize("angle", [0.3, pi / 4, 2])
def test_the_mirrors_are_exact(angle):
    bands = cloth("fairisle", angle=angle, decode="linear")
    assert np.allclose(bands, bands[:, ::-1])
    for weave in ("cable", "damask"):
        heights = cloth(weave, angle=angle, decode="linear")
        assert np.allclose(heights, heights[::-1, ::-1])


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("weave", WEAVES)
def test_a_named_weaves_gates_give_its_very_bits_when_typed(weave, axis):
    typed = weave_text.written(weaves.lines(weave, axis), between="\n")
    assert np.array_equal(cloth(typed), cloth(weave, axis=axis))


def test_the_plain_tartans_circuit_keeps_its_released_digest():
    assert digest(device_circuit(Recipe(), "tartan")) == "2d086ea1fb42"
    assert digest(device_circuit(Recipe(motif="face", axis="x"), "tartan")) == "625248980c69"


@pytest.mark.parametrize("preset", ["highland", "woven", "scattered"])
def test_a_weave_shapes_the_island(preset):
    plain = Recipe(preset=preset, size=33)
    change = generate(replace(plain, weave="argyle")).heights - generate(plain).heights
    assert abs(change).max() > 0.02


def test_an_empty_motif_gives_bare_cloth():
    assert not cloth("damask", motif="8:").any()
