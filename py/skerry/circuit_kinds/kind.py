"""The record that describes a kind of circuit: how it is made, simulated, run and kept."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.family import Outcome, UnbuiltCircuit
from skerry.portable.arithmetic import Floats
from skerry.settings import Settings
from skerry.settings.measurement import Measurement

Circuit = TypeVar("Circuit", bound=UnbuiltCircuit)

# Gives `World.features`. It may have to make the world, so only a kind that needs them calls it.
Places: TypeAlias = Callable[[], Mapping[str, Any]]


class Likeness(NamedTuple):
    """Some values from the exact probabilities, and the same from what a device measured."""

    what: str  # the values, in the plural, to begin a sentence
    ideal: Floats
    measured: Floats
    fidelity: float  # Hellinger's


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind(Generic[Circuit]):
    """Links, the proxy's orders, the command and the page's panel all follow from this.

    Its name, which is that of its module, is the `part` of a link, a job and a command.
    """

    circuit: Callable[[Settings, Places], Circuit]
    simulate: Callable[[Circuit, Settings, Cache], Outcome]

    # On a device. That returns the count of each basis state, but for the next three.
    on_device: Callable[[Circuit], QuantumCircuit]
    cells: tuple[int, int] | None = None  # one qubit runs for each, and returns its count of ones
    whole_shots: bool = False  # it returns each shot in turn, as a number whose bit q is qubit q
    # It is a chain that follows from the places. A device returns `chain_counts`, and since the
    # places are slow to find, a run is matched to a recipe by its settings.
    is_chain: bool = False
    refusal: Callable[[Settings], str] = lambda settings: ""  # why no device can run it
    default_shots: int = 1024
    shot_choices: tuple[int, ...] = (256, 1024, 4096)

    # In the link
    pack: Callable[[Sequence[int], QuantumCircuit], bytes]  # what a device returned for a circuit
    unpack: Callable[[Measurement], Outcome]  # raises ValueError if it is damaged
    fits: Callable[[Circuit, Outcome], bool] = lambda circuit, outcome: True

    # For the user
    tab: str = "island"  # of the page
    run_title: str = "Run on hardware"  # of its fold there
    about: str  # completes "Run … on an IBM quantum computer"
    describe: Callable[[Settings], str]  # a few words that tell one run from others
    compare: Callable[[Circuit, Settings, Outcome], Likeness] | None = None
    report: Callable[[Circuit, Outcome], str] | None = None  # on a run, if it has no `compare`


def short_mark(text: str) -> str:
    """Four digits with which `describe` tells one painting or list of gates from another."""
    return hashlib.sha256(text.encode()).hexdigest()[:4]
