"""Measuring a qubit along x, y and z. Each axis has a circuit of its own, which is run."""

from math import pi
from typing import NamedTuple

from skerry.quantum import QuantumCircuit, probabilities, simulate

DEFAULT_SHOTS = 1000
LISTED_SHOTS = 100


class Readings(NamedTuple):
    axis: str
    chance_of_one: float  # exact, and before any readout noise
    shots: int
    ones: int
    first_shots: list[str]


def measuring_circuit(circuit: QuantumCircuit, axis: str) -> QuantumCircuit:
    """A device reads only z, so any other axis is first turned to lie along it."""
    ending = QuantumCircuit(1, 1)
    if axis == "x":
        ending.h(0)
    elif axis == "y":
        ending.rx(pi / 2, 0)
    ending.measure(0, 0)
    return circuit + ending


def measure(circuit: QuantumCircuit, axis: str, shots: int, noise: float, seed: str) -> Readings:
    """The first shots are kept one by one and the rest only counted, so any number is quick."""
    measuring = measuring_circuit(circuit, axis)
    first = simulate(measuring, min(shots, LISTED_SHOTS), "memory", noise, f"{seed} {axis} first")
    ones = first.count("1")
    if rest := shots - len(first):
        ones += simulate(measuring, rest, "counts", noise, f"{seed} {axis} rest").get("1", 0)
    return Readings(axis, float(probabilities(measuring)[1]), shots, ones, first)
