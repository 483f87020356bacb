"""A mainland's realms, and 1,000 shots of their circuit beside Aer's matrix product state."""

import time

import numpy as np
from qiskit_aer import AerSimulator
from tests.benchmarks.report import Row, milliseconds, race

import skerry
from skerry.circuit_kinds.realms import RealmsCircuit
from skerry.pieces import finish
from skerry.places.gazetteer import places_of
from skerry.places.realms.politics import politics_of
from skerry.quantum import simulate, to_qiskit
from skerry.world import window_of


def rows():
    yield wide_shots()
    yield mainland()


def wide_shots():
    circuit = RealmsCircuit((1.0,) * 99 + (0.0,), eras=4).build()
    circuit.measure_all()
    theirs, aer = to_qiskit(circuit), AerSimulator(method="matrix_product_state")
    aer.set_options(max_parallel_threads=1)
    others = {"Aer's MPS": lambda: aer.run(theirs, shots=1000).result().get_counts()}

    def ours():
        return simulate(circuit, shots=1000)

    def borders(counts):
        each = [shot.count("01") + shot.count("10") for shot in counts]
        return np.average(each, weights=list(counts.values()))

    assert all(abs(borders(run()) - borders(ours())) < 0.7 for run in others.values())
    return race("1,000 shots of the realms' circuit, 100 qubits", ours, others, target=5)


def mainland():
    """The slowest of three seeds, from the towns to the realms' outlines."""
    times = []
    for seed in ("arran", "bute", "coll"):
        window = window_of(skerry.generate(skerry.Recipe(preset="mainland", seed=seed, size=65)))
        places_of(window.plots[0], window.recipe, window.sea_level)
        start = time.process_time()
        finish(politics_of(window))
        times.append(time.process_time() - start)
    return Row("A mainland's realms", milliseconds(max(times)), "≤ 1 s", max(times) <= 1)
