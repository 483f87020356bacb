"""The two ends of a run: a recipe becomes an order, and a finished job becomes a recipe."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import parse_qs

import numpy as np

from skerry.circuit_kinds import KINDS
from skerry.circuit_kinds.island import DEVICE_SIDE
from skerry.circuit_kinds.kind import Places
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import HardwareError, SkerryError, counted
from skerry.generation import generate
from skerry.generators import MODES, settings_read, shaping, with_choice
from skerry.hardware.wire import Circuit, Estimate, Job, Order, new_tag
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.running.measurements import device_circuit, linked_measurement, with_measurement
from skerry.settings import DEFAULTS

SMALL_SIZE = 65
CHAIN_VIEW_SETTINGS = ("settlement", "pins", "width", "relief", "eras")  # they change no height


class RunComparison(NamedTuple):
    """A kind's `Likeness`, and where it was measured."""

    what: str
    ideal: Floats
    measured: Floats
    fidelity: float
    source: str
    device: str
    shots: int

    @property
    def error(self) -> float:
        return float(np.sqrt(np.mean((self.measured - self.ideal) ** 2)))

    def __str__(self) -> str:
        return (
            f"Fidelity {self.fidelity:.4f}, from {counted(self.shots, 'shot')} on {self.device} "
            f"({self.source}). {self.what} differ by {self.error:.3f} RMS."
        )


def order_for(
    recipe: Recipe,
    part: str,
    shots: int | None = None,
    backend: str | None = None,
    witness: bool = False,
    built: QuantumCircuit | None = None,
) -> Order:
    """With `witness`, a chain is measured along x and y too. `built` spares making its world."""
    if witness and not KINDS[part].is_chain:
        raise HardwareError(f"only the realms have an entanglement witness, and not the {part}")
    circuit, link = _circuit(recipe, part, built), link_naming(part, recipe.to_link())
    circuit = replace(circuit, bases="zxy") if witness else circuit
    shots = KINDS[part].default_shots if shots is None else shots
    order = Order(circuit, shots, backend, link, new_tag())
    order.check()
    return order


def part_of(sent: Order | Job) -> str:
    """The kind of circuit that its link names before the `#`, or else the one that it has.

    An order that is written by hand may hold a link to any tab. It is an island's if it has an
    island's cells, and otherwise a tartan's.
    """
    size = (sent.circuit.cells or 0) if isinstance(sent, Order) else len(sent.counts or ())
    is_unfinished = isinstance(sent, Job) and not size
    if is_unfinished or sent.link.rpartition("#")[0] in KINDS:
        return _part_named_by(sent.link)
    return "island" if size == DEVICE_SIDE**2 else "tartan"


def link_naming(part: str, link: str) -> str:
    """A link for an order. It names its part by its tab, or else before its `#`."""
    return link if _part_named_by(link) == part else f"{part}#{link.partition('#')[2]}"


def _part_named_by(link: str) -> str:
    before, _, fragment = link.rpartition("#")
    tab = parse_qs(fragment).get("mode", [""])[0]
    return next((name for name in (before, tab) if name in KINDS), "island")


def places_of(recipe: Recipe) -> Places:
    """Those of the whole map, which are the same at any size."""
    return cache(lambda: generate(replace(recipe, tile=DEFAULTS["tile"], size=SMALL_SIZE)).features)


def is_current(order: Order, recipe: Recipe) -> bool:
    """Whether a recipe still gives an order's circuit."""
    if KINDS[part_of(order)].is_chain:
        return not _chain_changes(recipe, Recipe.from_link(order.link))
    return _gives_circuit(recipe, part_of(order), order.circuit)


def estimate_rows(estimate: Estimate) -> dict[str, str]:
    """The labels and values that a user sees before confirming a run."""
    time = f"about {estimate.seconds:.1f} s"
    if estimate.source != "hardware":
        time += " on a real device; none is spent here"
    elif estimate.seconds_left is not None:
        time += f", of {estimate.seconds_left:,.0f} s left"
    return {
        "Device": f"{estimate.backend} ({estimate.source})",
        "Queue": f"{counted(estimate.queue, 'job')} waiting",
        "Qubits": f"{estimate.qubits}",
        "Two-qubit gates": f"{estimate.two_qubit_gates:,}",
        "QPU time": time,
    }


def measured_recipe(job: Job) -> Recipe:
    """The recipe that was sent, whatever has changed since, with the job's counts in its link."""
    if job.counts is None or not job.link:
        raise HardwareError(f"job {job.id} holds no world's counts")
    recipe = Recipe.from_link(job.link)
    return _add_counts(recipe, job)


def with_counts(recipe: Recipe, job: Job) -> Recipe | None:
    """`recipe` with the job's counts, if it still has the circuit that ran."""
    part = part_of(job)
    if KINDS[part].is_chain:
        is_same = not _chain_changes(recipe, Recipe.from_link(job.link))
    else:
        is_same = _gives_circuit(recipe, part, _circuit(measured_recipe(job), part))
    return _add_counts(recipe, job) if is_same else None


def changes_to_open(recipe: Recipe, job: Job) -> dict[str, Any]:
    """The job's counts, and only the settings that `recipe` needs to give the circuit that ran."""
    part, sent = part_of(job), measured_recipe(job)
    if KINDS[part].is_chain:
        return _chain_changes(recipe, sent) | {"measured": sent.measured, "view": part}
    circuit, tab = _circuit(sent, part), KINDS[part].tab
    read = ("measured", *settings_read(with_choice(sent, tab if tab in MODES else sent.preset)))
    changes = {name: getattr(sent, name) for name in read}
    changes = {name: value for name, value in changes.items() if getattr(recipe, name) != value}
    for name in 2 * list(changes):  # twice, as a motif may be needed only by a weave that is not
        fewer = {other: value for other, value in changes.items() if other != name}
        if name in changes and _gives_circuit(recipe, part, circuit, **fewer):
            changes = fewer
    opened = _add_counts(replace(recipe, **changes), job)
    return changes | {"measured": opened.measured}


def describe_job(job: Job) -> str:
    """What a finished job ran, in a few words that tell it from others."""
    try:
        return KINDS[part_of(job)].describe(Recipe.from_link(job.link))
    except SkerryError:  # a later skerry sent it
        return part_of(job)


def compare(recipe: Recipe, part: str) -> RunComparison | None:
    """Ideal beside measured, if the recipe holds a measurement of its present circuit."""
    kind, places = KINDS[part], places_of(recipe)
    if not (kind.compare and (measured := linked_measurement(recipe, part, places))):
        return None
    likeness = kind.compare(kind.circuit(recipe, places), recipe, kind.unpack(measured))
    return RunComparison(*likeness, measured.source, measured.device, measured.shots)


def summary(recipe: Recipe, part: str, places: Places) -> str:
    """What the recipe's measurement of a part shows, if it has one of the present circuit."""
    kind = KINDS[part]
    if kind.report and (measured := linked_measurement(recipe, part, places)):
        report = kind.report(kind.circuit(recipe, places), kind.unpack(measured))
        return f"Measured on {measured.device} ({measured.source}). {report}"
    return str(compare(recipe, part) or "")


def _chain_changes(recipe: Recipe, sent: Recipe) -> dict[str, Any]:
    """Those of the `sent` settings that may decide a chain, and that `recipe` lacks."""
    names = {*shaping(replace(sent, mode="island")), *CHAIN_VIEW_SETTINGS} - {
        "tile",
        "size",
        "measured",
    }
    return {
        name: getattr(sent, name) for name in names if getattr(recipe, name) != getattr(sent, name)
    }


def _add_counts(recipe: Recipe, job: Job) -> Recipe:
    result = (job.source, job.backend, job.shots, job.counts or [])
    return with_measurement(recipe, part_of(job), *result, places_of(recipe))


def _gives_circuit(recipe: Recipe, part: str, circuit: Circuit, **changes: Any) -> bool:
    try:
        return circuit == _circuit(replace(recipe, **changes), part)
    except SkerryError:  # such as a motif that has been wiped, or is too small for its weave
        return False


def _circuit(recipe: Recipe, part: str, built: QuantumCircuit | None = None) -> Circuit:
    built, kind = built or device_circuit(recipe, part, places_of(recipe)), KINDS[part]
    circuit = Circuit.of(built, kind.cells)
    return replace(circuit, whole_shots=kind.whole_shots, bases="z" * kind.is_chain)
