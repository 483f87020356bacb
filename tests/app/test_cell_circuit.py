import re
from dataclasses import replace

import numpy as np
import pytest
from tests.marks import slow_except

from skerry.app import gate_list
from skerry.app.cell_circuit import circuit_of_cell
from skerry.errors import RecipeError
from skerry.generation import draft, generate
from skerry.quantum import probabilities
from skerry.recipe import Recipe
from skerry.running.measurements import island_circuit, matching_measurement, with_measurement
from skerry.running.outcomes import run_circuit
from skerry.settings.gate_text import MAX_GATES

CELLS = [(0, 0), (3, 17), (12, 11), (23, 8)]


def chance_of_one(found):
    return probabilities(gate_list.circuit(Recipe(qubit=found.gates).qubit))[1]


@pytest.mark.parametrize("preset", ["peak", "ripples", "ridge", "classic"])
def test_a_cells_circuit_gives_its_height(preset):
    world = generate(Recipe(preset=preset, size=24))
    for cell in CELLS:
        found = circuit_of_cell(world, *cell)
        assert chance_of_one(found) ** 2 == pytest.approx(world.heights[cell], abs=1e-12)
        assert found.explanation.endswith(f"P(1)² = {world.heights[cell]:.3f}.")


@pytest.mark.parametrize(
    "first",
    slow_except(["x", "y", "z", "h", "s", "t", "rx(x/7)", "ry(y/7)", "rz(d/7)"], "h", "rx(x/7)"),
)
def test_the_longest_custom_circuit_fits(first):
    rest = [f"r{'yzx'[i % 3]}(-(x*y+w)/{7 ** (i % 11)}.3)" for i in range(MAX_GATES - 1)]
    world = generate(Recipe(preset="custom", gates=" ".join([first, *rest]), size=24))
    found = circuit_of_cell(world, 3, 17)
    assert chance_of_one(found) ** 2 == pytest.approx(world.heights[3, 17], abs=1e-12)
    assert "merged" in found.explanation


def test_a_natural_cell_shows_the_landform_and_says_so():
    recipe = Recipe(preset="volcano", size=17)
    world, landform = draft(recipe), run_circuit(island_circuit(recipe), recipe).chances
    found = circuit_of_cell(world, 6, 9)
    assert chance_of_one(found) == pytest.approx(landform[6 * 4, 9 * 4], abs=1e-12)
    assert "not yet a height" in found.explanation
    assert f"{world.heights[6, 9]:.3f}" in found.explanation


def test_tartan_and_shots_are_owned_up_to():
    woven = Recipe(preset="woven", size=24)
    assert "tartan" in circuit_of_cell(generate(woven), 12, 11).explanation
    sampled = generate(replace(woven, preset="classic", shots=10))
    assert "10 shots" in circuit_of_cell(sampled, 12, 11).explanation
    once = generate(replace(sampled.recipe, shots=1))
    assert "used 1 shot instead" in circuit_of_cell(once, 12, 11).explanation


@pytest.mark.parametrize("preset", ["peak", "woven", "volcano"])
def test_the_sampled_chance_is_a_share_of_the_shots_and_not_the_height(preset):
    world = generate(Recipe(preset=preset, shots=16, size=24))
    story = circuit_of_cell(world, 9, 7).explanation
    chance = float(re.search(r"gave P\(1\) = (\d\.\d+)", story)[1])
    assert 16 * chance == pytest.approx(round(16 * chance), abs=0.01)
    assert f"{world.heights[9, 7]:.3f}." in story
    if preset == "peak":
        assert chance**2 == pytest.approx(world.heights[9, 7], abs=2e-3) != chance


@pytest.mark.parametrize("preset", ["classic", "woven"])
def test_a_measured_cells_chance_is_the_root_of_the_square_that_it_states(preset):
    counts = np.random.default_rng(3).integers(0, 101, (51, 51))
    exact = Recipe(preset=preset, size=80)
    world = generate(with_measurement(exact, "island", "hardware", "ibm_x", 100, counts))
    for cell in [*CELLS, (79, 79)]:
        story = circuit_of_cell(world, *cell).explanation
        _, chance, square, *_ = map(float, re.findall(r"\d\.\d{3}", story))
        assert chance**2 == pytest.approx(square, abs=0.0015) and "blended" in story


def test_a_measured_landform_is_read_on_the_devices_own_grid():
    counts = np.arange(51 * 51).reshape(51, 51) % 101
    recipe = with_measurement(Recipe(size=17), "island", "hardware", "ibm_x", 100, counts)
    story = circuit_of_cell(draft(recipe), 16, 16).explanation
    assert f"gave P(1) = {counts[50, 50] / 100:.3f}" in story


def test_a_tiles_cell_has_the_circuit_of_that_place_on_the_whole_map():
    whole = draft(Recipe(preset="isle", size=65))
    tile = draft(Recipe(preset="isle", size=17, tile="2/1/2"))
    assert circuit_of_cell(tile, 3, 9).gates == circuit_of_cell(whole, 35, 25).gates


@pytest.mark.slow
def test_the_oceans_high_ground_has_a_qubit_that_leans_to_land():
    world = draft(Recipe(preset="ocean", size=33, tile=f"0/{10**20}/-7"))
    summit = np.unravel_index(world.heights.argmax(), world.heights.shape)
    found = circuit_of_cell(world, *map(int, summit))
    assert chance_of_one(found) > 0.5 and "its own circuit" in found.explanation


@pytest.mark.parametrize(("brush", "way"), [("sea", "down"), ("mountain", "up")])
def test_a_painted_cell_says_what_the_stroke_did(brush, way):
    bare = Recipe(preset="isle", size=17)
    painted = draft(replace(bare, paint=f"{brush} 0.08 0.5,0.5"))
    before, found = circuit_of_cell(draft(bare), 8, 8), circuit_of_cell(painted, 8, 8)
    assert found.gates.startswith(before.gates)
    assert (chance_of_one(found) > chance_of_one(before)) == (way == "up")
    assert f"P(1) = {chance_of_one(before):.3f}" in found.explanation
    assert f"turn the qubit {way}" in found.explanation
    assert "No paint" in circuit_of_cell(painted, 0, 0).explanation


def test_an_isles_measurement_does_not_stop_the_ocean():
    counts = np.zeros((51, 51), int)
    isle = with_measurement(Recipe(preset="isle"), "island", "hardware", "ibm_x", 100, counts)
    assert matching_measurement(replace(isle, preset="ocean"), "island") is None


def test_a_cell_off_the_map_is_refused():
    with pytest.raises(RecipeError, match=r"\(24, 0\).*0 to 23"):
        circuit_of_cell(generate(Recipe(preset="peak", size=24)), 24, 0)


def test_a_classical_stroke_adds_no_gate_and_says_so():
    plain, sculpted = (
        circuit_of_cell(generate(Recipe(preset="isle", edition=2, size=17, paint=paint)), 8, 8)
        for paint in ("", "lake 0.05 0.5,0.5")
    )
    assert sculpted.gates == plain.gates
    assert "classical, and add no gate" in sculpted.explanation and "cloth" in plain.explanation
