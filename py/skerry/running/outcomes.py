"""Circuits → outcomes: from the simulator, or from what a device measured."""

from skerry.cache import Cache
from skerry.circuit_kinds import KINDS
from skerry.generators.family import Circuits, Outcome, Outcomes, UnbuiltCircuit
from skerry.running.measurements import measurement_in_use
from skerry.settings import Settings


def run_circuits(circuits: Circuits, settings: Settings, cache: Cache) -> Outcomes:
    sampling = (settings.shots, settings.noise, settings.seed, settings.measured)

    def cached(part: str) -> Outcome:
        circuit = circuits[part]
        return cache.get(part, (circuit, sampling), lambda: run_circuit(circuit, settings, cache))

    return {part: cached(part) for part in circuits}


def run_circuit(circuit: UnbuiltCircuit, settings: Settings, cache: Cache | None = None) -> Outcome:
    kind = KINDS[circuit.kind]
    if measured := measurement_in_use(circuit, settings):
        return kind.unpack(measured)
    return kind.simulate(circuit, settings, cache or Cache())
