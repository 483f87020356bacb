"""The steps that every kind's simulation shares. They give the same bits on every machine."""

from collections.abc import Callable

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.generators.family import Outcome
from skerry.portable import batch, shots
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.settings import Settings


def chances_of(circuit: QuantumCircuit, noise: float = 0) -> Floats:
    """Each basis state's probability, when each qubit is misread with probability `noise`."""
    exact = batch.probabilities(unpack(circuit))
    return shots.misread(exact, [noise] * circuit.num_qubits)


def sampled(
    chances: Floats,
    count: Callable[[int, Floats, shots.Uniform], Floats],
    settings: Settings,
    stream: str,
) -> Outcome:
    """The chances as they are, or as the settings' shots would `count` them."""
    if not settings.shots:
        return Outcome(chances, 0, "exact")
    counts = count(settings.shots, chances, Stream(settings.seed, stream).uniform)
    return Outcome(counts / settings.shots, settings.shots, "sampled")
