"""The two ends of a run: a recipe becomes an order, and a finished job becomes a recipe."""

import hashlib
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from skerry.errors import HardwareError, SkerryError, counted, short_repr
from skerry.generators import settings_read, shaping, with_choice
from skerry.generators.family import Outcome
from skerry.generators.tartan.pattern import tartan_heights
from skerry.hardware.wire import Circuit, Estimate, Job, Order, new_tag
from skerry.measurements import device_circuit, linked_measurement, with_measurement
from skerry.portable.arithmetic import Floats
from skerry.quantum import probabilities
from skerry.recipe import Recipe
from skerry.settings import motifs, weaves
from skerry.settings.measurement import ISLAND_SIDE

DEFAULT_SHOTS = {"tartan": 8192, "island": 1024}
ISLAND_SHAPE = (ISLAND_SIDE, ISLAND_SIDE)


class Comparison(NamedTuple):
    """Heights from the exact probabilities, and from what a device measured."""

    ideal: Floats
    measured: Floats
    fidelity: float  # Hellinger's; for an island, the mean over its cells
    source: str
    device: str
    shots: int

    @property
    def error(self) -> float:
        return float(np.sqrt(np.mean((self.measured - self.ideal) ** 2)))

    def __str__(self) -> str:
        return (
            f"Fidelity {self.fidelity:.4f}, from {counted(self.shots, 'shot')} on {self.device} "
            f"({self.source}). Heights differ by {self.error:.3f} RMS."
        )


def order_for(
    recipe: Recipe, part: str, shots: int | None = None, backend: str | None = None
) -> Order:
    shots = DEFAULT_SHOTS[part] if shots is None else shots
    order = Order(_circuit(recipe, part), shots, backend, recipe.to_link(), new_tag())
    order.check()
    return order


def is_current(order: Order, recipe: Recipe) -> bool:
    """Whether a recipe still gives an order's circuit."""
    return _gives_circuit(recipe, order.circuit)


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


def part_of(job: Job) -> str:
    return "island" if len(job.counts or ()) == ISLAND_SIDE**2 else "tartan"


def measured_recipe(job: Job) -> Recipe:
    """The recipe that was sent, whatever has changed since, with the job's counts in its link."""
    if job.counts is None or not job.link:
        raise HardwareError(f"job {job.id} holds no world's counts")
    recipe = Recipe.from_link(job.link)
    return _add_counts(recipe, job)


def with_counts(recipe: Recipe, job: Job) -> Recipe | None:
    """`recipe` with the job's counts, if it still has the circuit that ran."""
    if linked_measurement(replace(recipe, measured=measured_recipe(job).measured), part_of(job)):
        return _add_counts(recipe, job)
    return None


def changes_to_open(recipe: Recipe, job: Job) -> dict[str, Any]:
    """The job's counts, and only the settings that `recipe` needs to give the circuit that ran."""
    part, sent = part_of(job), measured_recipe(job)
    circuit = _circuit(sent, part)
    ran = shaping(with_choice(sent, part if part == "tartan" else sent.preset))
    changes = {name: value for name, value in ran.items() if getattr(recipe, name) != value}
    for name in 2 * list(changes):  # twice, as a motif may be needed only by a weave that is not
        fewer = {other: value for other, value in changes.items() if other != name}
        if _gives_circuit(recipe, circuit, **fewer):
            changes = fewer
    opened = _add_counts(replace(recipe, **changes), job)
    return changes | {"measured": opened.measured}


def describe_job(job: Job) -> str:
    """What a finished job ran, in a few words that tell it from others."""
    try:
        sent = Recipe.from_link(job.link)
    except SkerryError:  # a later skerry sent it
        return part_of(job)
    seed = f"seed {short_repr(sent.seed)}"
    if part_of(job) == "island":
        read = settings_read(sent)
        own = [f"painting {_mark(sent.paint)}"] if sent.paint and "paint" in read else []
        own += [f"gates {_mark(f'{sent.gates} {sent.extent}')}"] if "gates" in read else []
        return ", ".join([sent.preset, *own, seed])
    motif = sent.motif if sent.motif in motifs.NAMES else f"painting {_mark(sent.motif)}"
    weave = "" if sent.weave == weaves.PLAIN else f"{weaves.label(sent.weave)}, "
    weave = weave if sent.weave in weaves.WEAVES else f"gates {_mark(sent.weave)}, "
    axis = f" about {sent.axis}" if sent.weave in weaves.WEAVES else ""
    turn = f"{weave}{motif} at {math.degrees(sent.angle):.4g}°{axis}"
    return f"{turn}, {seed}" if motif == "random" else turn


def compare(recipe: Recipe, part: str) -> Comparison | None:
    """Ideal and measured heights, if the recipe holds a measurement of its present circuit."""
    measurement = linked_measurement(recipe, part)
    if measurement is None:
        return None
    exact = np.clip(probabilities(device_circuit(recipe, part)), 0, 1)
    seen = measurement.counts / measurement.shots
    if part == "island":
        exact = np.broadcast_to(exact[1], ISLAND_SHAPE)
        fidelity = np.mean((np.sqrt(exact * seen) + np.sqrt((1 - exact) * (1 - seen))) ** 2)
        ideal, measured = exact**2, seen**2
    else:
        fidelity = np.sqrt(exact * seen).sum() ** 2
        # The same floor for both, so that only the device makes them differ.
        ideal, measured = (
            tartan_heights(recipe, Outcome(chances, measurement.shots, ""))
            for chances in (exact, seen)
        )
    return Comparison(
        ideal, measured, float(fidelity), measurement.source, measurement.device, measurement.shots
    )


def _mark(text: str) -> str:
    """Four digits that tell one painting or list of gates from another."""
    return hashlib.sha256(text.encode()).hexdigest()[:4]


def _add_counts(recipe: Recipe, job: Job) -> Recipe:
    counts = job.counts or []
    return with_measurement(recipe, part_of(job), job.source, job.backend, job.shots, counts)


def _gives_circuit(recipe: Recipe, circuit: Circuit, **changes: Any) -> bool:
    try:
        recipe = replace(recipe, **changes)
        return circuit == _circuit(recipe, "island" if circuit.cells else "tartan")
    except SkerryError:  # such as a motif that has been wiped, or is too small for its weave
        return False


def _circuit(recipe: Recipe, part: str) -> Circuit:
    return Circuit.of(device_circuit(recipe, part), ISLAND_SHAPE if part == "island" else None)
