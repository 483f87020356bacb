"""A tartan's circuit: a few qubits that hold a motif. Its outcome is each basis state's chance."""

import math

import numpy as np

from skerry.cache import Cache
from skerry.circuit_kinds.counts import pack_counts, unpack_counts
from skerry.circuit_kinds.kind import Kind, Likeness, short_mark
from skerry.circuit_kinds.simulation import chances_of, sampled
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import RecipeError, short_repr
from skerry.generators.family import Outcome, TartanCircuit
from skerry.generators.tartan.pattern import tartan_circuit, tartan_heights
from skerry.portable import shots
from skerry.settings import Settings, motifs, weaves
from skerry.settings.measurement import Measurement

STATE_COUNTS = [side**2 for side in motifs.SIDES]


def _simulate(circuit: TartanCircuit, settings: Settings, _: Cache) -> Outcome:
    if circuit.is_empty:
        return Outcome(np.zeros(circuit.states), 0, "exact")
    chances = chances_of(circuit.build(), settings.noise)
    return sampled(chances, shots.multinomial, settings, "tartan shots")


def _on_device(circuit: TartanCircuit) -> QuantumCircuit:
    if circuit.is_empty:
        raise RecipeError("the motif is empty, so there is no circuit; paint at least one cell")
    return circuit.build()


def _unpack(measured: Measurement) -> Outcome:
    counts = unpack_counts(measured.packed, max(STATE_COUNTS))
    if counts.size not in STATE_COUNTS or counts.sum() != measured.shots:
        raise ValueError("these are not the counts of one motif's shots")
    return Outcome(counts / measured.shots, measured.shots, measured.source)


def _describe(settings: Settings) -> str:
    motif, weave = settings.motif, settings.weave
    motif = motif if motif in motifs.NAMES else f"painting {short_mark(motif)}"
    turn = f"{motif} at {math.degrees(settings.angle):.4g}°"
    if weave not in weaves.WEAVES:
        words = [f"gates {short_mark(weave)}", turn]
    else:
        words = [] if weave == weaves.PLAIN else [weaves.label(weave)]
        words.append(f"{turn} about {settings.axis}")
    if motif == "random":
        words.append(f"seed {short_repr(settings.seed)}")
    return ", ".join(words)


def _compare(circuit: TartanCircuit, settings: Settings, measured: Outcome) -> Likeness:
    # With the same shots, and so the same floor, so that only the device makes them differ.
    exact = measured._replace(chances=chances_of(circuit.build()).clip(0, 1))
    fidelity = np.sqrt(exact.chances * measured.chances).sum() ** 2
    ideal, seen = (tartan_heights(settings, outcome) for outcome in (exact, measured))
    return Likeness("Heights", ideal, seen, float(fidelity))


KIND: Kind[TartanCircuit] = Kind(
    circuit=lambda settings, places: tartan_circuit(settings),
    simulate=_simulate,
    on_device=_on_device,
    default_shots=8192,
    shot_choices=(1024, 4096, 8192, 32768),
    pack=pack_counts,
    unpack=_unpack,
    fits=lambda circuit, outcome: len(outcome.chances) == circuit.states,
    tab="tartan",
    about="this tartan's circuit",
    describe=_describe,
    compare=_compare,
)
