from dataclasses import replace

import numpy as np
import pytest
from qiskit.primitives import BitArray
from qiskit.quantum_info import hellinger_fidelity

from skerry.errors import SkerryError
from skerry.generation import generate
from skerry.hardware import runs
from skerry.hardware.plan import finished_job
from skerry.hardware.wire import Estimate, Job
from skerry.quantum import probabilities
from skerry.recipe import Recipe


def run_without_noise(recipe, part):
    order = runs.order_for(recipe, part)
    chances, rng = probabilities(order.circuit.build()), np.random.default_rng(0)
    if part == "island":
        counts = rng.binomial(order.shots, np.broadcast_to(chances[1], 2601).clip(0, 1))
    else:
        counts = rng.multinomial(order.shots, chances)
    return Job("a", "done", "ibm_x", "hardware", "", order.shots, counts.tolist(), order.link)


@pytest.mark.parametrize(
    ("part", "settings"),
    [
        ("tartan", {"mode": "tartan", "angle": 0.123456789012, "shuffle": 3, "decode": "linear"}),
        (
            "tartan",
            {"mode": "tartan", "weave": "ry(angle); crx(1); swap q0 q5", "decode": "linear"},
        ),
        ("island", {"preset": "ridge", "size": 51}),
        ("island", {"preset": "custom", "gates": "rx(x/9)", "size": 51}),
        ("island", {"preset": "custom", "gates": "h", "size": 51}),
    ],
)
def test_counts_land_on_the_cells_that_they_were_measured_for(part, settings):
    recipe = Recipe(seed="島 & co", **settings)
    job = run_without_noise(recipe, part)
    world = generate(Recipe.from_link(runs.measured_recipe(job).to_link()))
    assert world.source == "hardware"
    assert world.heights == pytest.approx(generate(recipe).heights, abs=0.12)
    comparison = runs.compare(world.recipe, part)
    assert comparison.measured == pytest.approx(world.heights)
    assert comparison.ideal == pytest.approx(generate(recipe).heights)
    assert 0.98 < comparison.fidelity < 1


def test_a_tartans_fidelity_is_qiskits():
    recipe = Recipe(mode="tartan", motif="face")
    job = run_without_noise(recipe, "tartan")
    job = replace(job, counts=job.counts[::-1])
    exact = probabilities(runs.order_for(recipe, "tartan").circuit.build())
    expected = hellinger_fidelity(dict(enumerate(exact)), dict(enumerate(job.counts)))
    assert runs.compare(runs.measured_recipe(job), "tartan").fidelity == pytest.approx(expected)


def test_a_result_joins_the_present_settings_only_while_their_circuit_is_the_same():
    recipe = Recipe(mode="tartan")
    job = run_without_noise(recipe, "tartan")
    merged = runs.with_counts(replace(recipe, cloth="moss"), job)
    assert (merged.cloth, generate(merged).source) == ("moss", "hardware")
    assert runs.with_counts(replace(recipe, angle=1), job) is None
    assert runs.compare(replace(merged, angle=1), "tartan") is None


def test_opening_a_result_changes_only_what_its_circuit_needs():
    island = run_without_noise(Recipe(preset="peak"), "island")
    now = runs.measured_recipe(island)
    now = replace(now, mode="tartan", seed="mine", walk="NNE", qubit="h", cloth="moss", size=64)
    tartan = run_without_noise(Recipe(mode="tartan", motif="face", cells=8, angle=1), "tartan")
    changes = runs.changes_to_open(now, tartan)
    assert set(changes) == {"motif", "angle", "measured"}
    assert all(runs.compare(replace(now, **changes), part) for part in ("island", "tartan"))


@pytest.mark.parametrize(
    ("part", "sent"),
    [
        ("tartan", {"seed": "a", "cells": 4, "axis": "x"}),
        ("tartan", {"motif": "4:z"}),
        ("tartan", {"weave": "h rows[3]; cx"}),
        ("island", {"preset": "atoll", "seed": "a"}),
        ("island", {"preset": "custom", "gates": "rx(xs)", "extent": 9, "seed": "a"}),
    ],
)
@pytest.mark.parametrize(
    "now",
    [
        {},
        {"preset": "custom", "gates": "rx(1/(x-x))", "motif": "4:"},
        {"weave": "h q9", "cells": 32},
    ],
)
def test_a_result_opens_whatever_the_settings_are_now(part, sent, now):
    job, recipe = run_without_noise(Recipe(**sent), part), Recipe(**now)
    opened = replace(recipe, **runs.changes_to_open(recipe, job))
    assert runs.compare(opened, part).fidelity > 0.98


def test_an_islands_result_leaves_the_motif_and_the_weave_alone():
    job = run_without_noise(Recipe(preset="atoll", weave="h rows[3]"), "island")
    assert set(runs.changes_to_open(Recipe(motif="face"), job)) == {"preset", "measured"}


def test_a_result_is_named_by_what_was_run():
    job = run_without_noise(Recipe(seed="arran", angle="pi/8"), "tartan")
    assert runs.describe_job(job) == "random at 22.5° about y, seed 'arran'"
    twill = replace(job, link="#mode=tartan&motif=face&weave=twill")
    assert runs.describe_job(twill) == "Twill, face at 45° about y"
    assert runs.describe_job(replace(job, link="#v=9&mode=tartan")) == "tartan"
    assert runs.describe_job(run_without_noise(Recipe(), "island")) == "highland, seed 'skerry'"


@pytest.mark.parametrize(
    ("part", "name", "values", "others"),
    [
        ("tartan", "motif", ("4:z", "4:zz"), {}),
        ("tartan", "weave", ("h q0", "h q1"), {}),
        ("island", "paint", ("", "sea 0.1 0.2,0.2", "sea 0.1 0.7,0.2"), {"preset": "isle"}),
        ("island", "gates", ("h", "rx(x)"), {"preset": "custom"}),
    ],
)
def test_two_paintings_or_lists_of_gates_have_different_names(part, name, values, others):
    jobs = [run_without_noise(Recipe(**{name: each}, **others), part) for each in values]
    assert len(set(map(runs.describe_job, jobs))) == len(values)


@pytest.mark.parametrize("part", ["island", "tartan"])
@pytest.mark.parametrize("mode", ["island", "tartan", "qubit"])
def test_an_orders_link_names_its_part_and_still_opens(part, mode):
    recipe = Recipe(mode=mode, seed="a#b&mode=tartan")
    order = runs.order_for(recipe, part)
    assert (runs.part_of(order), Recipe.from_link(order.link)) == (part, recipe)
    assert order.link == recipe.to_link() or mode != part  # as the first release sent it


@pytest.mark.parametrize(("part", "mode"), [("tartan", "island"), ("island", "tartan")])
def test_an_order_written_by_hand_may_link_to_any_tab(part, mode):
    recipe = Recipe(mode=mode)
    order, job = runs.order_for(recipe, part), run_without_noise(recipe, part)
    by_hand = {"link": recipe.to_link()}
    assert runs.part_of(replace(order, **by_hand)) == part
    assert runs.measured_recipe(replace(job, **by_hand)) == runs.measured_recipe(job)


def test_whole_shots_of_a_hundred_qubits_come_back_in_order():
    shots = [2**99 + 5, 0, 2**64, 5]
    metadata = {"link": "", "cells": None, "whole_shots": True}
    bits = BitArray.from_samples(shots, num_bits=100)
    assert finished_job(Job("a", "running", "ibm_x", "hardware"), bits, metadata).counts == shots


def test_no_shots_is_an_error_and_not_the_default():
    with pytest.raises(SkerryError, match="shots is 0"):
        runs.order_for(Recipe(), "tartan", shots=0)


def test_the_facts_before_a_run():
    assert runs.estimate_rows(Estimate("ibm_x", "hardware", 1, 8, 14, 8192, 4.9, 500)) == {
        "Device": "ibm_x (hardware)",
        "Queue": "1 job waiting",
        "Qubits": "8",
        "Two-qubit gates": "14",
        "QPU time": "about 4.9 s, of 500 s left",
    }
