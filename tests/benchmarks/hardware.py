"""What fits on a device: gates and fidelities on FakeKingston, and the simulated device's speed."""

import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import qiskit
from qiskit.circuit.library import StatePreparation
from qiskit_ibm_runtime.fake_provider import FakeKingston
from tests.benchmarks.report import Row

from skerry import Recipe
from skerry.circuits.gates import unpack
from skerry.hardware import runs, transpile
from skerry.hardware.device_simulation import sample
from skerry.hardware.fake import Fake
from skerry.hardware.plan import Plan
from skerry.quantum import QuantumCircuit, probabilities, statevector
from skerry.running.measurements import device_circuit
from skerry.settings.weaves import PLAIN, WEAVES

SHOTS = 8192
MOTIFS = 40
GENERIC_MOTIFS = 3


def rows():
    device = FakeKingston()
    yield from motif_rows(device)
    yield from weave_rows(device)
    for angle in ("pi/32", "pi/8"):
        runes = [Recipe(motif=f"rune{number}", angle=angle) for number in range(1, 8)]
        gates, fidelities = zip(*(ours(rune, device) for rune in runes), strict=True)
        yield Row(
            f"The seven runes at {angle.replace('pi', 'π')}",
            f"{span(gates, 0)} CZ; fidelity {span(fidelities)}; "
            f"classical blur {span(map(classical_fidelity, runes))}",
        )
    checkerboard = Recipe(motif="checkerboard", angle="pi/2")
    gates, fidelity = ours(checkerboard, device)
    classical = classical_fidelity(checkerboard)
    measured = f"{gates} CZ; fidelity {fidelity:.3f}; classical blur {classical:.3f}"
    yield Row("The checkerboard at π/2", measured, "5 CZ", gates <= 5)
    yield from fake_device_rows()


def motif_rows(device):
    motifs = [Recipe(seed=f"motif {number}") for number in range(MOTIFS)]
    gates, fidelities = zip(*(ours(motif, device) for motif in motifs), strict=True)
    work = f"{MOTIFS} five-cell 16×16 motifs at π/4"
    met = median(gates) <= 22 and max(gates) <= 32
    yield Row(f"{work}: CZ gates", spread(gates, 0), "median ≤ 22, all ≤ 32", met)
    yield Row(f"{work}: fidelity", spread(fidelities), "all ≥ 0.96", min(fidelities) >= 0.96)
    yield Row(f"{work}: a classical blur's fidelity", spread(map(classical_fidelity, motifs)))
    gates, fidelities = zip(
        *(qiskits(each, device) for each in motifs[:GENERIC_MOTIFS]), strict=True
    )
    yield Row(
        f"The first {GENERIC_MOTIFS} of them by Qiskit's StatePreparation",
        f"{span(gates, 0)} CZ; fidelity {span(fidelities)}",
    )


def weave_rows(device):
    for weave in [name for name in WEAVES if name != PLAIN]:
        motifs = [Recipe(seed=f"motif {number}", weave=weave) for number in range(MOTIFS)]
        gates, fidelities = zip(*(ours(motif, device) for motif in motifs), strict=True)
        yield Row(
            f"The {MOTIFS} motifs as `{weave}`",
            f"CZ {spread(gates, 0)}; fidelity {spread(fidelities)}; "
            f"classical blur {spread(map(classical_fidelity, motifs))}",
            "median ≤ 45 CZ, all ≥ 0.93",
            median(gates) <= 45 and min(fidelities) >= 0.93,
        )


def fake_device_rows():
    for part, recipe, limit in (
        ("tartan", Recipe(mode="tartan"), 20),
        ("island", Recipe(preset="classic", size=200), 30),
    ):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            fake, order = Fake(Path(folder)), runs.order_for(recipe, part)
            estimate = fake.estimate(order)
            job = fake.submit(order)
            while (job := fake.poll(job.id)).waiting:
                time.sleep(0.05)
            seconds = time.perf_counter() - start
        work = f"One {part} on the simulated device, from estimate to counts"
        yield Row(work, f"{seconds:.1f} s", f"< {limit} s", seconds < limit)
    error = runs.compare(runs.measured_recipe(job), "island").error
    yield Row(
        "A 51×51 island: estimated QPU time",
        f"{estimate.seconds} s on {estimate.qubits} qubits; height RMSE {error:.3f}",
        "about 10 s",
        estimate.seconds <= 11,
    )


def ours(recipe, device):
    circuit = device_circuit(recipe, "tartan")
    return on_device(transpile(circuit, device), circuit, device)


def qiskits(recipe, device):
    circuit = device_circuit(recipe, "tartan")
    generic = qiskit.QuantumCircuit(circuit.num_qubits)
    generic.append(StatePreparation(statevector(motif_only(circuit))), generic.qubits)
    generic.ry(recipe.angle, generic.qubits)
    generic.measure_all()
    native = qiskit.transpile(generic, device, optimization_level=3, seed_transpiler=0)
    return on_device(native, circuit, device)


def on_device(native, circuit, device):
    counts = sample(Plan(native, None, SHOTS), device.target, seed=0).get_int_counts()
    seen = np.zeros(2**circuit.num_qubits)
    seen[list(counts)] = list(counts.values())
    return native.count_ops().get("cz", 0), hellinger(seen / SHOTS, probabilities(circuit))


def classical_fidelity(recipe):
    """Flip each bit as often as each gate would, but add chances, so that nothing interferes."""
    circuit = device_circuit(recipe, "tartan")
    chances = np.array(probabilities(motif_only(circuit)))
    states = np.arange(len(chances))
    for step in unpack(circuit).steps():
        is_on = 1 if step.control is None else states >> step.control & 1
        flip = is_on * abs(step.matrix()[0][1]) ** 2
        chances = (1 - flip) * chances + flip * chances[states ^ 1 << step.target]
    counts = np.random.default_rng(0).multinomial(SHOTS, chances)
    return hellinger(counts / SHOTS, probabilities(circuit))


def motif_only(circuit):
    prepared = QuantumCircuit(circuit.num_qubits)
    prepared.data = circuit.data[:1]
    return prepared


def hellinger(first, second):
    return float(np.sqrt(first * second).sum() ** 2)


def span(values, digits=3):
    values = list(values)
    return f"{min(values):.{digits}f}–{max(values):.{digits}f}"


def spread(values, digits=3):
    values = list(values)
    return f"median {round(median(values), digits or 1):g} ({span(values, digits)})"
