"""The simulator beside its peers. Results are checked for equality before anything is timed."""

import tracemalloc
from functools import partial
from math import pi

import numpy as np
from numpy.testing import assert_allclose
from tests.benchmarks import peers, realms
from tests.benchmarks.report import Row, race

import skerry
from skerry.generators.one_qubit.cells import CellVariables
from skerry.photo.blur import blur_photo
from skerry.quantum import QuantumCircuit, probabilities, simulate, statevector


def rows():
    yield blur(256, target=5)
    yield blur(1024, target=10)
    yield blur(2048, target=8)
    yield blur(1024, target=4, axis="x")
    yield blur_memory()
    yield photo()
    yield one_qubit()
    yield random_gates()
    yield shots()
    yield from realms.rows()


def blur(side, target=None, axis="y"):
    heights = np.random.default_rng(0).random((side, side))

    def theirs(amplitudes_of):
        chances = peers.blurred(amplitudes_of, heights, pi / 8, axis)
        chances /= chances.max()
        return chances

    ours = partial(skerry.blur, heights, pi / 8, axis)
    others = {name: partial(theirs, each) for name, each in peers.AMPLITUDES.items()}
    for other in others.values():
        assert_allclose(other(), ours(), atol=1e-10)
    return race(f"`skerry.blur` at {side}², about {axis}", ours, others, target)


def blur_memory():
    heights = np.random.default_rng(0).random((4096, 4096))
    tracemalloc.start()
    output = skerry.blur(heights, pi / 8)
    ratio = tracemalloc.get_traced_memory()[1] / output.nbytes
    tracemalloc.stop()
    work = "`skerry.blur` at 4096², peak memory beside the input"
    return Row(work, f"{ratio:.2f}× the output", "≤ 2.1×", ratio <= 2.1)


def photo():
    pixels = np.random.default_rng(0).integers(20, 120, (512, 512, 3), np.uint8)

    def qulacs():
        channels = np.moveaxis(pixels, -1, 0).astype(float)
        run = partial(peers.blurred, peers.AMPLITUDES["qulacs"], angle=pi / 8, axis="x")
        light = np.stack([run(channel) * channel.sum() for channel in channels], axis=-1)
        return np.rint(light).clip(0, 255).astype(np.uint8)

    ours = partial(blur_photo, pixels, pi / 8)
    assert_allclose(ours().astype(int), qulacs(), atol=1)
    return race("A 512² RGB photo, three circuits", ours, {"qulacs": qulacs}, target=4)


def one_qubit():
    cells = CellVariables(extent=25, size=200, seed="arran")
    outer, inner = pi * cells.d / 80, pi * cells.w / 35

    def ours():
        circuit = QuantumCircuit(1)
        circuit.x(0)
        circuit.rx(outer, 0)
        circuit.ry(inner, 0)
        circuit.rx(outer, 0)
        return probabilities(circuit)[1]

    qulacs = partial(peers.qulacs_cells, outer, inner)
    assert_allclose(ours(), qulacs(), atol=1e-10)
    return race("The `classic` circuit over 200×200 cells", ours, {"qulacs": qulacs}, target=50)


def random_gates():
    gates = random_circuit(20, 200)

    def ours():
        return statevector(peers.add_gates(QuantumCircuit(20), gates))

    others = {name: partial(each, 20, gates) for name, each in peers.AMPLITUDES.items()}
    others["qulacs, optimised"] = lambda: peers.qulacs_state(20, gates, optimise=True).get_vector()
    for other in others.values():
        assert_allclose(other(), ours(), atol=1e-10)
    return race("200 random gates on 20 qubits", ours, others, target=1.5)


def shots():
    gates = [("ry", 1 + qubit / 10, [qubit]) for qubit in range(10)]
    gates += [("cx", None, [qubit, qubit + 1]) for qubit in range(9)]

    def ours():
        circuit = peers.add_gates(QuantumCircuit(10), gates)
        circuit.measure_all()
        return simulate(circuit, shots=4**10)

    others = {name: partial(each, 10, gates, 4**10) for name, each in peers.COUNTS.items()}
    expected = abs(peers.qiskit_amplitudes(10, gates)) ** 2 * 4**10
    for counts in (run() for run in (ours, *others.values())):
        found = np.array([counts.get(f"{state:010b}", 0) for state in range(1024)])
        assert (abs(found - expected) < 6 * np.sqrt(expected) + 3).all()
    return race("4¹⁰ shots of a 10-qubit state, as counts", ours, others, target=50)


def random_circuit(num_qubits, length):
    random = np.random.default_rng(0)
    return [
        (
            name,
            random.uniform(0, 2 * pi) if name.startswith("r") else None,
            random.permutation(num_qubits)[: 2 if name == "cx" else 1].tolist(),
        )
        for name in random.choice(["h", "rx", "ry", "rz", "cx"], length).tolist()
    ]
