"""Plans, and the simulated device that runs them."""

import time
from dataclasses import replace

import numpy as np
import pytest

from skerry.errors import HardwareError
from skerry.hardware.wire import Circuit, Order, WireGate, new_tag

pytestmark = pytest.mark.slow


@pytest.fixture
def start(tmp_path):
    from skerry.hardware.fake import Fake

    return lambda **caps: Fake(tmp_path / "jobs", **caps)


def wait_for(fake, job):
    while (job := fake.poll(job.id)).waiting:
        time.sleep(0.02)
    return job


def island(cells, shots=1024):
    angles = np.random.default_rng(3).uniform(0, np.pi, cells)
    circuit = Circuit(1, [WireGate("x", [0]), WireGate("ry", [0], angles.tolist())], cells=cells)
    return Order(circuit, shots, tag=new_tag()), np.cos(angles / 2) ** 2


def test_a_bell_pair_shows_a_little_noise_and_outlives_its_process(start):
    gates = [WireGate("h", [0]), WireGate("cx", [0, 1]), WireGate("x", [2])]
    order = Order(Circuit(3, gates), 20_000, link="#v=1", tag=new_tag())
    fake = start()
    job = wait_for(fake, fake.submit(order))
    assert (job.status, job.source, job.link) == ("done", "simulated device", "#v=1")
    assert 19_000 < job.counts[0b100] + job.counts[0b111] < sum(job.counts) == 20_000
    assert fake.submit(order) == fake.cancel(job.id) == job
    assert start().poll(job.id) == start().submit(order) == job


def test_the_cut_down_noise_model_matches_the_devices_readout_error(kingston):
    from qiskit import QuantumCircuit

    from skerry.hardware.device_simulation import sample
    from skerry.hardware.plan import Plan

    errors = np.array([kingston.target["measure"][(qubit,)].error for qubit in range(156)])
    qubits = np.argsort(errors)[[-12, 0, -8]].tolist()
    circuit = QuantumCircuit(156, 3)
    circuit.measure(qubits, range(3))
    bits = sample(Plan(circuit, None, 40_000), kingston.target, seed=1).to_bool_array("little")
    assert bits[0].mean(axis=0) == pytest.approx(errors[qubits], abs=0.008)


def test_an_island_takes_seven_seconds_on_the_good_qubits(kingston):
    from skerry.hardware.plan import make_plan

    plan = make_plan(island(51 * 51)[0], kingston.target, 60)
    assert (plan.angles.shape, round(plan.seconds, 1)) == ((21, 125), 7.4)
    used = {plan.circuit.find_bit(step.qubits[0]).index for step in plan.circuit.data}
    assert max(kingston.target["measure"][(qubit,)].error for qubit in used) <= 0.03


@pytest.mark.parametrize("name", ["FakeMiami", "FakeBerlin"])
def test_an_island_passes_the_cap_on_a_nighthawk(name):
    from qiskit_ibm_runtime import fake_provider

    from skerry.hardware.calibration import rep_delay_of
    from skerry.hardware.plan import make_plan

    device = getattr(fake_provider, name)()
    with pytest.raises(HardwareError, match=r"about 1[12]\d\.\d QPU seconds and the cap is 60"):
        make_plan(island(51 * 51)[0], device.target, 60, rep_delay_of(device))


def test_a_long_circuit_is_timed_and_avoids_couplers_marked_as_broken(kingston):
    from skerry.hardware.plan import make_plan

    gates = [WireGate("h", [qubit]) for qubit in range(10)]
    gates += [WireGate("crx", [a, b], 1.0) for a in range(10) for b in range(a)]
    plan = make_plan(Order(Circuit(10, gates), 100_000), kingston.target, 60)
    couplers = [step.qubits for step in plan.circuit.data if step.name == "cz"]
    used = [
        kingston.target["cz"][tuple(plan.circuit.find_bit(q).index for q in c)] for c in couplers
    ]
    assert max(each.error for each in used) < 1
    depth = plan.circuit.depth(lambda step: step.name == "cz")
    assert plan.seconds > 2 + 100_000 * (250e-6 + depth * min(each.duration for each in used))


@pytest.mark.parametrize("faulty", [range(8, 156), range(1, 156, 2)])
def test_a_device_with_too_few_working_qubits_is_refused(kingston, faulty):
    from skerry.hardware.calibration import working_part
    from skerry.hardware.plan import make_plan

    target = working_part(kingston.target, [(qubit,) for qubit in faulty])
    with pytest.raises(HardwareError, match="too few qubits"):
        make_plan(Order(Circuit(4, [WireGate("cx", [0, 3])]), 1), target, 60)


def test_each_cell_of_a_sweep_comes_back_in_its_place(start):
    order, expected = island(140, shots=4096)
    fake = start()
    job = wait_for(fake, fake.submit(order))
    assert np.array(job.counts) / 4096 == pytest.approx(expected, abs=0.07)


def test_a_sweep_with_one_angle_for_all_cells(start):
    fake = start()
    job = fake.submit(Order(Circuit(1, [WireGate("x", [0])], cells=3), 1000, tag=new_tag()))
    assert wait_for(fake, job).counts == pytest.approx([1000] * 3, abs=40)


def test_a_cancelled_job_stays_cancelled(start):
    fake = start()
    job = fake.submit(island(2601)[0])
    assert fake.backends()[0].queue == 1
    assert fake.cancel(job.id).status == "cancelled"
    assert wait_for(fake, fake.submit(island(1)[0])).status == "done"  # it ran after the first
    assert fake.poll(job.id).status == "cancelled"


def test_caps_on_executions_seconds_and_two_qubit_gates(start):
    fake = start(max_seconds=10)
    order = island(2601)[0]
    with pytest.raises(HardwareError, match="2,100,000 executions"):
        fake.submit(replace(order, shots=100_000))
    with pytest.raises(HardwareError, match=r"12\.9 QPU seconds and the cap is 10"):
        fake.submit(replace(order, shots=2048))
    dense = np.random.default_rng(0).random(1024)
    state = [(index, value, 0.0) for index, value in enumerate(dense / np.linalg.norm(dense))]
    with pytest.raises(HardwareError, match="two-qubit gates, and past 1,000"):
        fake.submit(Order(Circuit(10, [], state), 100, tag=new_tag()))
    assert fake.backends()[0].queue == 0
