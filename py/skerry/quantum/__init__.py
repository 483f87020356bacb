"""A small quantum simulator in MicroQiskit's style. It runs without numpy, and faster with it.

>>> bell = QuantumCircuit(2, 2)
>>> bell.h(0)
>>> bell.cx(0, 1)
>>> bell.measure_all()
>>> simulate(bell, shots=100, seed=7)
{'00': 51, '11': 49}
"""

import random  # programs get this and the next three from MicroQiskit's `import *`
from math import cos, pi, sin

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.qiskit_circuits import from_qiskit, to_qiskit
from skerry.quantum.exact import bloch_vector, probabilities, statevector
from skerry.quantum.qasm import to_qasm
from skerry.quantum.sampling import simulate

__all__ = [
    "QuantumCircuit",
    "bloch_vector",
    "cos",
    "from_qiskit",
    "pi",
    "probabilities",
    "random",
    "simulate",
    "sin",
    "statevector",
    "to_qasm",
    "to_qiskit",
]
