"""Time and memory at ten times the usual number of pins, towns, hexes and qubits."""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np
from tests.benchmarks.report import Row, best_times
from tests.benchmarks.terrain import peak

import skerry
from skerry.circuit_kinds.realms import RealmsCircuit
from skerry.export import export
from skerry.quantum import simulate
from skerry.world import window_of

ISLE = skerry.Recipe(preset="isle", edition=2, seed="bute", size=129)


def rows():
    for name, job in {"pins": pins, "towns": towns, "hexes": hexes, "qubits": qubits}.items():
        usual, large = job(is_large=False), job(is_large=True)
        few, many = usual(), large()
        times = best_times({"usual": usual, "large": large}, rounds=3)
        time, memory = times["large"] / times["usual"], peak(large) / peak(usual)
        yield Row(
            f"From {few:,} to {many:,} {name}",
            f"time {time:.1f}×, memory {memory:.1f}×",
            f"≤ {many / few:.1f}×",
            max(time, memory) <= many / few,
        )


def count_of(kind, recipe):
    with warnings.catch_warnings(action="ignore"):  # some random pins do not hold
        features = skerry.generate(recipe).features["features"]
    return sum(each["properties"]["kind"] == kind for each in features)


def pins(is_large):
    """Ruins, on land."""
    world = skerry.generate(ISLE)
    land = np.argwhere(world.heights > world.sea_level + 0.05) / (ISLE.size - 1)
    points = np.random.default_rng(0).choice(land, 100 if is_large else 10, replace=False)
    recipe = replace(ISLE, pins=";".join(f"ruin {x:.3f},{y:.3f}" for y, x in points))
    seeded = count_of("ruin", ISLE)
    return lambda: count_of("ruin", recipe) - seeded


def towns(is_large):
    """Pinned on an isle, with their roads, streets and realms."""
    world = skerry.generate(ISLE)
    is_low = np.abs(world.heights - world.sea_level - 0.06) < 0.05
    land = np.argwhere(is_low[::4, ::4]) * 4 / (ISLE.size - 1)
    points = np.random.default_rng(0).choice(land, 70 * is_large, replace=False)
    recipe = replace(ISLE, pins=";".join(f"town {x:.3f},{y:.3f}" for y, x in points))
    return partial(count_of, "town", recipe)


def hexes(is_large):
    """The table of them, for a world whose places are known."""
    world = skerry.generate(replace(ISLE, hex_size="63 m" if is_large else "200 m"))
    return lambda: export(window_of(world), "hexes", "a").files["a"].count(b"\n") - 1


def qubits(is_large):
    """1,000 shots of the realms' circuit."""
    circuit = RealmsCircuit((1.0,) * (159 if is_large else 15) + (0.0,), eras=4).build()
    circuit.measure_all()
    return lambda: len(next(iter(simulate(circuit, shots=1000))))
