"""The realms on a device: the layout, the noise against Aer, the witness, and the link."""

import json
from dataclasses import replace

import numpy as np
import pytest

import skerry
from skerry.circuit_kinds.chain_counts import chain_counts
from skerry.circuit_kinds.realms import RealmsCircuit
from skerry.circuit_kinds.witness import measured_witnesses
from skerry.generators import shaping
from skerry.generators.family import Outcome
from skerry.hardware import runs
from skerry.hardware.stale_counts import without_stale_counts
from skerry.hardware.wire import Circuit, Job, Order, WireGate, new_tag
from skerry.pieces import finish
from skerry.places.realms.politics import politics_of
from skerry.running.measurements import with_measurement
from skerry.running.outcomes import run_circuit
from skerry.settings.measurement import digest, set_aside
from skerry.world import window_of

MAINLAND = skerry.Recipe(preset="mainland", seed="arran", size=65)


def even(towns, eras=4):
    return RealmsCircuit((1.0,) * (towns - 1) + (0.0,), eras)


def order_of(chain, shots=100, bases="z"):
    return Order(replace(Circuit.of(chain.build()), bases=bases), shots, tag=new_tag())


def plan_of(order, target):
    from skerry.hardware.plan import make_plan

    return make_plan(order, target, 60)


def disagreements(bits):
    values = bits.to_bool_array(order="little")
    return (values[..., 1:] != values[..., :-1]).mean(axis=-2)


@pytest.mark.slow
def test_a_hundred_towns_lie_on_kingston_with_no_swaps(kingston):
    native = plan_of(order_of(even(100)), kingston.target).circuit
    on = [(step.name, tuple(native.find_bit(q).index for q in step.qubits)) for step in native.data]
    pairs = [qubits for name, qubits in on if name == "cz"]
    assert (len(pairs), len(set(pairs))) == (8 * 99, 99)
    assert native.depth(lambda step: step.name == "cz") == 16
    assert np.mean([kingston.target["cz"][pair].error for pair in pairs]) < 0.004
    assert np.mean([kingston.target[name][q].error for name, q in on if name == "measure"]) < 0.025


@pytest.mark.slow
def test_a_device_with_no_room_says_what_would_fit(kingston):
    towns = 200
    with pytest.raises(skerry.SkerryError, match=rf"{towns} towns, .* room for \d+ towns") as error:
        plan_of(order_of(even(towns)), kingston.target)
    most = int(str(error.value).split("room for ")[1].split()[0])
    assert plan_of(order_of(even(most)), kingston.target).circuit.num_clbits == most >= 100


@pytest.mark.slow
def test_our_noise_is_aers_on_a_short_chain(kingston):
    """The errors are made several times worse, so that a wrong model would show."""
    from copy import deepcopy

    from qiskit.transpiler import InstructionProperties

    from skerry.hardware.device_simulation import sample

    target = deepcopy(kingston.target)
    for gate, error in {"cz": 0.02, "sx": 0.002, "measure": 0.02}.items():
        for qubits, old in target[gate].items():
            target.update_instruction_properties(
                gate, qubits, InstructionProperties(old.duration, error)
            )
    chain = RealmsCircuit((1, 0.4, 1, 1, 0), eras=3)
    plan = plan_of(order_of(chain, 8000, "zxy"), target)
    ours, aers = (sample(each, target, seed=1) for each in (plan, replace(plan, chain=None)))
    assert disagreements(ours) == pytest.approx(disagreements(aers), abs=0.028)
    quiet = sample(plan_of(order_of(chain, 8000, "zxy"), kingston.target), kingston.target, 1)
    assert abs(disagreements(quiet) - disagreements(aers)).max() > 0.08


@pytest.mark.slow
def test_ibms_client_returns_qiskits_witness(stand_in, connect):
    from qiskit.quantum_info import Pauli, Statevector

    chain, ibm = RealmsCircuit((1, 1, 0, 0), eras=2), connect()
    job = ibm.submit(order_of(chain, 4000, "zxy"))
    stand_in.finish(job.id)
    job = ibm.poll(job.id)
    recipe = with_measurement(MAINLAND, "realms", job.source, job.backend, job.shots, job.counts)
    found = measured_witnesses(run_circuit(chain, recipe))
    state = Statevector(skerry.quantum.to_qiskit(chain.build()))
    exact = [
        sum(abs(state.expectation_value(Pauli(axis * 2), [at, at + 1])) for axis in "XYZ")
        for at in range(3)
    ]
    assert found.values == pytest.approx(exact, abs=0.08)
    assert found.is_witnessed.tolist() == [True, True, False]


@pytest.mark.parametrize("shots", [1, 4, 30, 1000])
def test_scatter_seldom_passes_for_entanglement(shots):
    """Pairs that are not entangled, and whose witness is exactly 1."""
    random = np.random.default_rng(shots)
    for correlations in ([1, 0, 0], [1 / 3, 1 / 3, -1 / 3], [0.5, 0.5, 0]):
        tally = random.binomial(shots, (1 - np.array(correlations)) / 2, (5000, 3)).T
        witnesses = measured_witnesses(Outcome(tally / shots, shots, "hardware"))
        assert witnesses.is_witnessed.mean() < 0.008


@pytest.mark.parametrize("towns", [1, 7, 100, 156])
def test_the_link_keeps_shots_to_roll_among(towns):
    chain, random = even(towns), np.random.default_rng(towns)
    bits = random.random((3, 8192, towns)) < 0.5
    counts = chain_counts(bits, digest(chain.build()))
    link = with_measurement(MAINLAND, "realms", "hardware", "ibm_kingston", 8192, counts).to_link()
    assert len(link) < 3700
    recipe = skerry.Recipe.from_link(link)
    kept = run_circuit(chain, recipe).bits
    assert len(kept) >= 80
    assert np.array_equal(kept, bits[0, : len(kept)])
    assert run_circuit(even(towns + 1), recipe).source == "sampled"
    assert run_circuit(chain, replace(recipe, measured=set_aside(recipe.measured, True))).shots == 1
    for damaged in (counts[:-1], counts[:5], [*counts[:7], 2, *counts[8:]]):
        with pytest.raises(skerry.SkerryError, match="damaged"):
            with_measurement(MAINLAND, "realms", "hardware", "ibm_kingston", 8192, damaged)


def test_a_run_is_matched_to_a_recipe_without_making_its_world(monkeypatch):
    monkeypatch.delattr(runs, "generate")
    counts = chain_counts(np.zeros((1, 4, 3), bool), digest(even(3).build()))
    job = Job(
        "a", "done", "b", "hardware", "", 4, counts, runs.link_naming("realms", MAINLAND.to_link())
    )
    measured = runs.with_counts(replace(MAINLAND, size=257, realm_shot=5, light=0), job)
    assert (measured.realm_shot, measured.measured[:7]) == (5, "realms.")
    assert shaping(measured) == shaping(replace(MAINLAND, size=257))
    other = skerry.Recipe(preset="isle", seed="bute", eras=2, settlement=0.1, light=0)
    assert runs.with_counts(other, job) is None
    opened = replace(other, **runs.changes_to_open(other, job))
    assert opened == replace(measured, size=other.size, realm_shot=0, view="realms")
    assert without_stale_counts(other, opened) == (opened, "")
    assert without_stale_counts(measured, replace(measured, eras=0))[0].measured
    assert not without_stale_counts(measured, replace(measured, seed="bute"))[0].measured


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bases": "x"}, "z or zxy"),
        ({"gates": [WireGate("rzz", [0, 2], 1.0)]}, "neighbours"),
        ({"gates": [WireGate("cx", [0, 1])]}, "has cx"),
        ({"gates": [WireGate("rzz", [0, 1], 1.0)] * 6}, "depth is 6"),
        (
            {
                "gates": [
                    gate
                    for at in range(8, -1, -1)
                    for gate in (WireGate("rzz", [at, at + 1], 1.0), WireGate("h", [at]))
                ]
            },
            "depth is 6",
        ),
    ],
)
def test_a_chain_must_be_shallow(changes, message):
    with pytest.raises(skerry.SkerryError, match=message):
        replace(order_of(even(10)).circuit, **changes).build()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "isle"}, "edition 1 has no realms"),
        ({"preset": "ocean", "edition": 2}, "other than the ocean"),
        ({"preset": "isle", "edition": 2, "settlement": 0}, "no towns"),
    ],
)
def test_a_world_with_no_realms_sends_nothing(settings, message):
    with pytest.raises(skerry.SkerryError, match=message):
        runs.order_for(skerry.Recipe(**settings), "realms")


@pytest.mark.slow
def test_kingstons_noise_leaves_fewer_than_half_the_realms(kingston):
    from skerry.hardware.device_simulation import sample

    bits = sample(plan_of(order_of(even(90), 200), kingston.target), kingston.target, seed=1)
    realms, ideal, with_no_eras = 1 + disagreements(bits).sum(), 1 + 89 / 10, 1 + 89 / 2
    assert 1.2 * ideal < realms < 0.5 * with_no_eras


@pytest.mark.slow
def test_the_command_runs_the_realms_on_the_simulated_kingston(tmp_path, monkeypatch):
    from typer.testing import CliRunner

    from skerry.cli.commands import app

    monkeypatch.setenv("SKERRY_CACHE", str(tmp_path))
    options = "realms --preset isle --eras 1 --size 17 --witness --shots 1024 --fake --yes --json"
    result = CliRunner().invoke(
        app, ["hardware", "run", *options.split(), "-o", f"{tmp_path}/a.png"]
    )
    assert result.exit_code == 0, result.output
    assert "Entanglement was witnessed on" in result.output
    world = skerry.generate(skerry.Recipe.from_link(json.loads(result.stdout)["link"]))
    for shot in (0, 1, 256 + 7):
        politics = finish(
            politics_of(window_of(replace(world, recipe=replace(world.recipe, realm_shot=shot))))
        )
        assert politics.outcome.source == "simulated device"
        assert np.array_equal(politics.bits, politics.outcome.bits[shot % 256])
