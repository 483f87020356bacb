"""A one-qubit terrain shapes a landscape, and every circuit's shots reach the land."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector
from scipy import ndimage
from tests.generators.landscape.measures import land, metres
from tests.marks import slow_except

from skerry import Recipe, generate
from skerry.cache import Cache
from skerry.circuits.gates import unpack
from skerry.generators import family_of
from skerry.generators.landscape.landform.brushes import painted
from skerry.generators.landscape.landform.terrains import corner_drop
from skerry.recipe.ignored import ignored_in_recipe
from skerry.running.measurements import device_circuit, island_circuit, with_measurement
from skerry.running.outcomes import run_circuit, run_circuits

SIZE = 65
TERRAINS = ("peak", "ripples", "ridge", "classic")
Y, X = np.mgrid[0 : 1 : SIZE * 1j, 0 : 1 : SIZE * 1j]
MIDDLE = np.hypot(X - 0.5, Y - 0.5) < 0.4
TWISTED = "h t rx(x/9) s ry(y/7) rz(d/3)"


def chance_by_qiskit(circuit, side, row, column):
    own = QuantumCircuit(1)
    for name, _, angle in unpack(circuit).gates:
        angles = [] if angle is None else [np.broadcast_to(angle, (side, side))[row, column]]
        getattr(own, name)(*angles, 0)
    return Statevector(own).probabilities()[1]


@pytest.mark.parametrize("terrain", TERRAINS)
def test_a_device_runs_the_original_terrains_own_circuit(terrain):
    ours, original = (
        unpack(device_circuit(recipe, "island")).gates
        for recipe in (Recipe(preset="isle", landform=terrain), Recipe(preset=terrain))
    )
    for one, other in zip(ours, original, strict=True):
        assert one.name == other.name
        assert np.array_equal(one.angle, other.angle)


@pytest.mark.parametrize("preset", slow_except(("isle", "fjords", "mainland"), "isle"))
@pytest.mark.parametrize("terrain", TERRAINS)
def test_the_terrain_can_still_be_recognised(make, terrain, preset):
    original = generate(Recipe(preset=terrain, size=SIZE))
    world = make(preset, landform=terrain, size=SIZE)
    assert (land(world) == (original.heights > 0.25))[MIDDLE].mean() > 0.8
    over_valleys = ndimage.gaussian_filter(world.heights, 2.5)  # which the original lacks
    assert np.corrcoef(over_valleys[MIDDLE], original.heights[MIDDLE])[0, 1] > 0.65
    assert not land(world)[[0, -1]].any()


def test_gates_of_ones_own_shape_the_land(make):
    world = make(landform="custom", gates="h ry(x/8)", extent=10, size=SIZE)
    west, east = (land(world)[MIDDLE & side].mean() for side in (X < 0.4, X > 0.6))
    assert west > 0.9
    assert east < 0.1


def test_paint_turns_the_qubit_to_its_height_from_wherever_it_points():
    plain = Recipe(preset="isle", landform="custom", gates=TWISTED)
    recipe = replace(plain, paint="lowland 0.1 0.3,0.4 0.7,0.4; sea 0.05 0.5,0.6")
    before = np.arcsin(2 * run_circuit(island_circuit(plain), plain).chances - 1) * 2 / np.pi
    drop = corner_drop(SIZE)
    wanted = painted((before - drop).clip(-1), recipe.paint, Cache(), "").elevation + drop
    circuit = island_circuit(recipe).build(SIZE)
    assert (np.abs(wanted - before) > 0.2)[MIDDLE].mean() > 0.2
    for row, column in np.random.default_rng(1).choice(np.argwhere(drop == 0), 60):
        expected = 0.5 + 0.5 * np.sin(wanted[row, column] * np.pi / 2)
        assert chance_by_qiskit(circuit, SIZE, row, column) == pytest.approx(expected, abs=1e-3)


def test_paint_is_obeyed_on_a_terrain(make):
    world = make(landform="ripples", size=SIZE, paint="sea .06 .5,.5; mountain .06 .5,.68")
    assert not land(world)[np.hypot(X - 0.5, Y - 0.5) < 0.04].any()
    assert metres(world)[np.hypot(X - 0.5, Y - 0.68) < 0.06].max() > 100


@pytest.mark.parametrize(
    ("settings", "note"),
    [
        ({"landform": "custom", "gates": "h", "extent": 9}, ""),
        ({"landform": "peak", "gates": "h"}, "gates is ignored here: it needs landform=custom."),
        ({"landform": "peak", "land": 0.5}, "land is ignored here: it needs landform=preset."),
        ({"gates": "h"}, "gates is ignored here: it needs preset=custom."),
    ],
)
def test_notes_say_what_a_landform_reads(settings, note):
    assert "".join(ignored_in_recipe(Recipe(preset="isle", **settings))) == note


def test_the_ocean_has_no_landform():
    plain = Recipe(preset="ocean", edition=2, tile="4/3/3", size=17)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert generate(replace(plain, landform="peak")).fingerprint == generate(plain).fingerprint
    assert "landform is ignored" in str(caught[0].message)


@pytest.mark.parametrize(("edition", "are_alike"), [(1, True), (2, False)])
def test_each_island_of_the_ocean_has_its_own_shots_from_edition_2(edition, are_alike):
    # At this noise every cell is a fair coin, so only the stream decides the counts.
    recipe = Recipe(preset="ocean", edition=edition, shots=8, noise=0.5)
    circuits = family_of(recipe).circuits(recipe)
    del circuits["tartan"]
    one, other, *_ = run_circuits(circuits, recipe, Cache()).values()
    assert ((one.chances == other.chances).mean() > 0.5) == are_alike


def test_a_devices_counts_of_a_terrain_shape_the_land():
    recipe = Recipe(preset="isle", landform="ripples", size=SIZE)
    ones = np.where(np.arange(51) < 25, 60, 4) * np.ones((51, 1), int)
    world = generate(with_measurement(recipe, "island", "hardware", "ibm_x", 64, ones.ravel()))
    assert world.source == "hardware"
    assert land(world)[MIDDLE & (X < 0.4)].all()
    assert not land(world)[MIDDLE & (X > 0.6)].any()


@pytest.mark.parametrize("way", ["shots", "noise", "device"])
def test_the_tartans_outcome_reaches_the_land_through_the_bedrock(way):
    """The hills rise where the outcome hardened the rock, and fall where it softened it."""
    exact = Recipe(preset="isle", edition=2, grain=1, size=SIZE)
    counts = np.random.default_rng(1).integers(1, 9, 256)
    changed = {
        "shots": replace(exact, shots=200),
        "noise": replace(exact, noise=0.2),
        "device": with_measurement(exact, "tartan", "hardware", "ibm_x", int(counts.sum()), counts),
    }[way]
    before, after = generate(exact), generate(changed)
    hills, hardening = metres(before) > 30, after.layers["bedrock"] - before.layers["bedrock"]
    assert np.corrcoef(hardening[hills], (after.heights - before.heights)[hills])[0, 1] > 0.25


def test_the_cloth_reaches_the_land_in_no_other_way():
    bare = Recipe(preset="isle", edition=2, grain=0, size=SIZE)
    assert (
        generate(replace(bare, weave="argyle", angle=1)).fingerprint == generate(bare).fingerprint
    )


@pytest.mark.parametrize("seed", "abc")
def test_a_terrain_that_fills_its_map_leaves_the_corners_to_the_sea(make, seed):
    world = make(landform="ridge", seed=seed, size=SIZE)
    assert not land(world)[np.hypot(X - 0.5, Y - 0.5) > 0.56].any()
