"""Paint obeys, stays local and looks natural. A user's own heightmap keeps its shape."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from qiskit.quantum_info import Statevector
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import land, metres
from tests.marks import slow_except

from skerry import Recipe, SkerryError, generate
from skerry.generators.landscape.kinds import FIRST_KINDS as KINDS
from skerry.quantum import probabilities
from skerry.running.measurements import island_circuit

SIZE = 129
Y, X = np.mgrid[0 : 1 : SIZE * 1j, 0 : 1 : SIZE * 1j]
HORSESHOE = "sea 1 .5,.5; lowland .09 .3,.75 .22,.5 .3,.27 .5,.2 .7,.27 .78,.5 .7,.75"


@pytest.fixture(params=[1, 2], ids="edition {}".format)
def paint_on(make, request):
    return partial(make, edition=request.param)


def somewhere(mask, random):
    y, x = (random.choice(np.argwhere(mask)) / (SIZE - 1)).round(2)
    return f"{x},{y}", np.hypot(X - x, Y - y)


@pytest.mark.parametrize("preset", slow_except(KINDS, "isle"))
def test_strokes_are_obeyed_and_local(paint_on, preset):
    random = np.random.default_rng(1)
    for seed, radius in (("a", 0.02), ("b", 0.07)):
        plain = paint_on(preset, seed=seed, size=SIZE)
        place, away = somewhere(land(plain), random)
        flooded = paint_on(preset, seed=seed, size=SIZE, paint=f"sea {radius} {place}")
        assert land(flooded)[away < radius / 2].mean() <= 0.05
        assert (land(flooded) != land(plain))[away > 3 * radius].mean() <= 0.01

        place, away = somewhere((metres(plain) < -20) & (np.hypot(X - 0.5, Y - 0.5) < 0.4), random)
        raised = paint_on(preset, seed=seed, size=SIZE, paint=f"mountain 0.08 {place}")
        assert metres(raised)[away < 0.08].max() >= 150
        assert (land(raised) != land(plain))[away > 0.24].mean() <= 0.01


@pytest.mark.parametrize(("brush", "low", "high"), [("shallows", -25, 0), ("lowland", 2, 60)])
def test_the_gentle_brushes_give_their_heights_from_sea_and_summit(paint_on, brush, low, high):
    for start in ("sea 1 .5,.5", "mountain .2 .5,.5"):
        world = paint_on(size=SIZE, paint=f"{start}; {brush} .1 .5,.5")
        assert low < np.median(metres(world)[np.hypot(X - 0.5, Y - 0.5) < 0.06]) < high


def test_the_eraser_uncovers_what_the_painting_began_with(paint_on):
    erased = paint_on(size=SIZE, paint="mountain .05 .5,.5; sea .04 .3,.4; erase .4 .5,.5")
    assert erased.fingerprint == paint_on(size=SIZE).fingerprint
    assert not land(paint_on(size=SIZE, paint=f"{HORSESHOE}; erase 1 .5,.5")).any()


@pytest.mark.slow
def test_another_seed_or_tartan_keeps_the_design(paint_on):
    changes = [{}, {"seed": "other"}, {"weave": "argyle"}, {"motif": "face"}]
    worlds = [paint_on(size=SIZE, paint=HORSESHOE, **change) for change in changes]
    assert 0.75 < measures.overlap(worlds) < 0.97


@pytest.mark.slow
def test_a_painted_disc_has_a_ragged_coast_valleys_and_rivers(paint_on):
    world = paint_on(size=513, paint="sea 1 .5,.5; mountain .14 .5,.5")
    turns = np.linspace(0, 2 * np.pi, 720)
    ring = ndimage.map_coordinates(
        metres(world), 256 + 60 * np.array([np.sin(turns), np.cos(turns)])
    )
    assert np.ptp(ring) > 50
    assert (ring == ndimage.minimum_filter1d(ring, 31, mode="wrap")).sum() >= 6
    coast = np.argwhere(land(world) & ~ndimage.binary_erosion(land(world))) - 256
    assert np.hypot(*coast.T).std() > 4
    assert (world.layers["flow"] == 1).sum() > 200


def test_a_stroke_turns_the_qubits_under_it_and_no_others():
    from qiskit import QuantumCircuit

    from skerry.circuits.gates import unpack

    plain, painted = (
        island_circuit(Recipe(preset="isle", paint=paint)).build(65)
        for paint in ("", "mountain 0.05 0.1,0.1")
    )
    change = probabilities(painted)[1] - probabilities(plain)[1]
    assert change[6, 6] > 0.5 and np.abs(change[20:]).max() < 1e-12

    theirs = QuantumCircuit(1)
    for name, _, angle in unpack(painted).gates:
        getattr(theirs, name)(*([] if angle is None else [angle[6, 6]]), 0)
    assert Statevector(theirs).probabilities()[1] == pytest.approx(probabilities(painted)[1, 6, 6])


@pytest.fixture(scope="module")
def hills():
    random = np.random.default_rng(3)
    field = sum(
        ndimage.gaussian_filter(random.normal(size=(513, 513)), s) * s**1.9 for s in (1, 8, 50)
    )
    return 0.05 + 0.6 * (field - field.min()) / np.ptp(field)


@pytest.mark.slow
def test_your_own_heightmap_is_weathered_and_watered_at_full_resolution(hills):
    world = generate(Recipe(preset="isle", size=513), hills)
    assert np.corrcoef(world.heights.ravel(), hills.ravel())[0, 1] > 0.99
    assert (world.layers["depth"] > 0).sum() > 1000
    assert not measures.undrained(world)[world.layers["flow"] == 1].any()
    # Stripes that are too fine for the coarse grid come through.
    stripes = 0.004 * (-1) ** np.arange(513)
    striped = generate(Recipe(preset="isle", size=513), hills + stripes)
    assert ((striped.heights - world.heights) * stripes).mean() > 0.5 * 0.004**2

    tile = generate(Recipe(preset="isle", size=129, tile="2/0/3"), hills)
    assert np.array_equal(tile.heights, world.heights[384:, :129])


@pytest.mark.parametrize("base", [np.zeros((1, 1)), np.ones((3, 900)), 5000 * np.tri(40)])
def test_odd_heightmaps_give_sound_heights(base):
    heights = generate(Recipe(preset="reef", size=33), base).heights
    assert 0 <= heights.min() <= heights.max() <= 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"preset": "ocean"}, "under ocean"), ({"paint": HORSESHOE}, "leave out")],
)
def test_a_heightmap_goes_with_neither_the_ocean_nor_paint(settings, message):
    with pytest.raises(SkerryError, match=message):
        generate(replace(Recipe(preset="isle", size=33), **settings), np.tri(9))
