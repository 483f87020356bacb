"""The realms' circuit: a short anneal of a chain with a qubit for each town.

Each era leans linked qubits towards agreement, and then stirs every qubit. One shot is one map, on
which a border falls wherever linked towns disagree. An outcome has whole shots. A device's also
has `chances[basis, link]`: how often the two ends of a link disagreed along z, and perhaps x and y.
"""

from typing import NamedTuple

import numpy as np

from skerry.circuit_kinds.chain_counts import unpack_chain
from skerry.circuit_kinds.counts import pack_counts
from skerry.circuit_kinds.kind import Kind, Places
from skerry.circuit_kinds.witness import STANDARD_ERRORS, measured_witnesses
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.errors import RecipeError, counted, short_repr
from skerry.generators import is_endless, settings_read
from skerry.generators.family import Outcome
from skerry.pieces import Pieces, finish
from skerry.portable.rolling import roll_in_pieces
from skerry.portable.streams import Stream
from skerry.settings import Settings

# For each number of eras, the radians by which each one couples a link. The stirring takes the
# same angles backwards. They leave the fewest borders on an even chain: 1 link in 2·eras + 2.
PACES = (
    (),
    (0.79,),
    (0.66, 1.24),
    (0.59, 1.16, 1.36),
    (0.55, 1.11, 1.31, 1.42),
    (0.52, 1.07, 1.27, 1.37, 1.45),
)


class RealmsCircuit(NamedTuple):
    """Not built yet. Equal ones give equal circuits."""

    links: tuple[float, ...]  # for each qubit, the strength of its link to the next; 0 is none
    eras: int
    label: str = "realms"
    kind: str = "realms"

    @property
    def is_empty(self) -> bool:
        return not self.links

    def build(self) -> QuantumCircuit:
        if self.is_empty:
            raise RecipeError("this world has no towns, so it has no realms; raise the settlement")
        qubits, paces = range(len(self.links)), PACES[self.eras]
        circuit = QuantumCircuit(len(qubits))
        circuit.h(qubits)
        for coupling, stirring in zip(paces, paces[::-1], strict=True):
            for qubit in (*qubits[::2], *qubits[1::2]):  # so that a device runs them in two rounds
                if self.links[qubit]:
                    circuit.rzz(-coupling * self.links[qubit], qubit, qubit + 1)
            circuit.rx(-stirring, qubits)
        return circuit


def why_no_realms(settings: Settings) -> str:
    """Or "" if the world has them wherever it has towns."""
    if "eras" not in settings_read(settings) or is_endless(settings):
        return "only a landscape other than the ocean has realms; choose one such as mainland"
    return "" if settings.edition > 1 else "edition 1 has no realms; choose edition 2"


def _circuit(settings: Settings, places: Places) -> RealmsCircuit:
    found = (feature["properties"] for feature in places()["features"])
    links = {each["qubit"]: each["link"] for each in found if each["kind"] == "parish"}
    return RealmsCircuit(tuple(links[qubit] for qubit in sorted(links)), settings.eras)


def simulated_shot(circuit: RealmsCircuit, settings: Settings) -> Pieces[Outcome]:
    """Only the shot that the settings ask for. Each has a stream of its own."""
    stream = Stream(settings.seed, f"realm shot {settings.realm_shot}")
    shape = (1, len(circuit.links))
    bits = yield from roll_in_pieces(unpack(circuit.build()), stream.uniform(shape))
    bits ^= stream.uniform(shape) < settings.noise
    return Outcome(np.empty((0, shape[1] - 1)), 1, "sampled", bits)


def report(circuit: RealmsCircuit, outcome: Outcome) -> str:
    """What a device's shots show."""
    is_link = np.array(circuit.links[:-1]) > 0
    kept = len(() if outcome.bits is None else outcome.bits)
    lines = [f"The link keeps {counted(kept, 'shot')} of {outcome.shots:,}."]
    if is_link.any():
        lines.append(f"Borders fell on {outcome.chances[0, is_link].mean():.0%} of the links.")
    if witnesses := measured_witnesses(outcome):
        lines.append(
            f"Entanglement was witnessed on {witnesses.is_witnessed[is_link].sum()} of "
            f"{counted(int(is_link.sum()), 'link')}, by at least {STANDARD_ERRORS} standard errors."
        )
    return " ".join(lines)


KIND: Kind[RealmsCircuit] = Kind(
    circuit=_circuit,
    simulate=lambda circuit, settings, cache: finish(simulated_shot(circuit, settings)),
    on_device=RealmsCircuit.build,
    is_chain=True,
    refusal=why_no_realms,
    default_shots=4096,
    shot_choices=(1024, 4096, 8192),
    pack=pack_counts,
    unpack=unpack_chain,
    fits=lambda circuit, outcome: outcome.chances.shape[1] == len(circuit.links) - 1,
    report=report,
    run_title="Run the realms on hardware",
    about="the realms' chain of qubits",
    describe=lambda settings: (
        f"realms of {settings.preset}, eras {settings.eras}, seed {short_repr(settings.seed)}"
    ),
)
