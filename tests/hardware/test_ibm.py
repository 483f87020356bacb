"""The real IBM client against the stand-in, with each fault injected."""

import logging
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from skerry import Recipe
from skerry.errors import HardwareError
from skerry.hardware.faults import Fault
from skerry.hardware.runs import order_for
from skerry.hardware.wire import Circuit, Order, WireGate, new_tag

pytestmark = pytest.mark.slow


@pytest.fixture
def order():
    """Qubit 0 is 1, and qubits 1 and 2 agree: basis states 1 and 7."""
    gates = [WireGate("x", [0]), WireGate("h", [1]), WireGate("cx", [1, 2])]
    return Order(Circuit(3, gates), shots=1000, link="#v=1&seed=<島>", tag=new_tag())


def fault_of(call, *arguments):
    with pytest.raises(Fault) as raised:
        call(*arguments)
    return raised.value


def test_a_run_from_estimate_to_counts_survives_a_restart(stand_in, connect, order):
    ibm = connect()
    assert [(each.name, each.queue) for each in ibm.backends()] == [
        ("ibm_quiet", 3),
        ("ibm_busy", 9),
    ]
    stand_in.queues["ibm_busy"] = 1
    estimate = ibm.estimate(order)
    assert (estimate.backend, estimate.queue, estimate.source) == ("ibm_busy", 1, "hardware")
    assert (estimate.two_qubit_gates, estimate.seconds_left) == (1, 500)
    assert estimate.seconds == pytest.approx(2.25, abs=0.051)
    assert stand_in.jobs == {}

    job = ibm.submit(replace(order, backend="ibm_quiet"))
    assert (job.id, job.status, job.backend) == ("job0", "queued", "ibm_quiet")
    sent = stand_in.jobs["job0"]
    assert (sent["plan"], sent["tags"], sent["cost"]) == ("open", [order.tag], 60)
    (item,) = stand_in.program("job0")[1].items
    assert set(item.circuit.count_ops()) <= {"rz", "sx", "x", "cz", "measure"}

    stand_in.finish("job0", "Running")
    assert ibm.poll("job0").status == "running"
    stand_in.finish("job0")
    done = connect().poll("job0")
    assert (done.status, done.shots, done.link) == ("done", 1000, order.link)
    assert np.flatnonzero(done.counts).tolist() == [1, 7]
    assert ibm.poll(order.tag) == ibm.cancel("job0") == done


def test_a_sweep_returns_the_ones_of_each_cell(stand_in, connect, monkeypatch):
    # The stand-in simulates the whole width, so leave it few qubits.
    monkeypatch.setattr("skerry.hardware.sweep.good_qubits", lambda _: [9, 4, 60, 2])
    ones = [1, 0, 0, 1, 1, 1, 0, 1, 0, 1, 0]
    circuit = Circuit(1, [WireGate("rx", [0], [np.pi * one for one in ones])], cells=len(ones))
    ibm = connect()
    job = ibm.submit(Order(circuit, shots=20, tag=new_tag()))
    stand_in.finish(job.id)
    assert ibm.poll(job.id).counts == [20 * one for one in ones]


def test_a_double_click_or_a_retry_makes_one_job(stand_in, connect, order):
    ibm = connect()
    stand_in.search_lags = True
    with ThreadPoolExecutor() as pool:
        jobs = list(pool.map(ibm.submit, [order] * 3))
    stand_in.search_lags = False
    jobs.append(connect().submit(order))
    assert [job.id for job in jobs] == ["job0"] * 4
    assert stand_in.statuses() == ["Queued"]


@pytest.mark.parametrize("lost", [2, 6])
def test_copies_from_the_clients_retries_are_cancelled(stand_in, connect, order, lost):
    stand_in.lost_replies = lost
    assert connect().submit(order).id == "job0"
    assert stand_in.statuses() == ["Queued"] + ["Cancelled"] * min(lost, 5)


def test_copies_that_show_up_late_yield_to_the_one_that_runs(stand_in, connect, order):
    stand_in.lost_replies, stand_in.search_lags = 2, True
    ibm = connect()
    assert ibm.submit(order).id == "job2"
    stand_in.search_lags = False
    stand_in.finish("job1", "Running")
    assert ibm.poll("job2").id == "job1"
    assert stand_in.statuses() == ["Cancelled", "Running", "Cancelled"]
    assert ibm.cancel("job2").status == "cancelled"
    assert stand_in.statuses() == ["Cancelled"] * 3


def test_a_submission_that_hangs_is_not_sent_again(stand_in, connect, order):
    ibm = connect()
    ibm.estimate(order)
    stand_in.hanging.add("POST /jobs")
    ibm._account.deadline = 5
    fault = fault_of(ibm.submit, order)
    assert fault.code == "timeout"
    assert order.tag in str(fault)
    assert fault_of(ibm.submit, order).code == "timeout"
    assert stand_in.requests.count("POST /jobs") == 1


def test_a_call_that_hangs_meets_its_deadline_and_blocks_no_other(stand_in, connect):
    ibm = connect(deadline=0.5)
    stand_in.hanging.add("GET /backends")
    assert str(fault_of(ibm.backends)).startswith("IBM Quantum gave no answer in 0.5 s")
    stand_in.hanging.clear()
    ibm._account.deadline = 60
    assert {each.name for each in ibm.backends()} == set(stand_in.queues)


def test_only_a_named_instance_leaves_the_free_plan(stand_in, connect, order, monkeypatch):
    from qiskit_ibm_runtime import QiskitRuntimeService

    ibm = connect()
    QiskitRuntimeService.save_account(
        token=stand_in.key,
        url=stand_in.url,
        instance="premium",
        filename=ibm._account._options["filename"],
    )
    monkeypatch.delenv("QISKIT_IBM_TOKEN")
    assert fault_of(ibm.poll, "missing").code == "unknown-job"
    ibm.submit(order)
    connect("premium").submit(replace(order, tag=new_tag()))
    assert [job["plan"] for job in stand_in.jobs.values()] == ["open", "premium"]
    assert "'nowhere'" in str(fault_of(connect("nowhere").backends))


def test_an_account_with_only_a_paid_plan_is_refused(stand_in, connect, order):
    stand_in.plans = ["premium"]
    assert "free Open plan" in str(fault_of(connect().submit, order))
    assert stand_in.jobs == {}


@pytest.mark.parametrize(
    ("injected", "code", "words"),
    [
        ({"usage": {"usage_limit_reached": True}}, "quota", "quota"),
        ({"usage": {"usage_limit_seconds": 9, "usage_consumed_seconds": 8}}, "quota", "has 1"),
        ({"usage": {"usage_limit_ru": 9, "usage_consumed_ru": 9}}, "quota", "None of"),
        ({"usage": {"usage_allocation_ru": 9, "usage_consumed_ru": 9.5}}, "quota", "None of"),
        ({"refusal": (400, "Too many shots.")}, "rejected", "Too many shots. Check [key]"),
        ({"refusal": (400, "x" * 275)}, "rejected", "will not help. No job was made"),
        ({"refusal": (403, "Not for this plan.")}, "rejected", "Not for this plan"),
        ({"refusal": (403, None)}, "rejected", "(HTTP 403). IBM says: Forbidden."),
        ({"refusal": (409, "Usage exceeds the limit.")}, "quota", "has usage left"),
        ({"refusal": (429, "Five jobs a minute.")}, "rate-limit", "Wait a minute and try again"),
        ({"failing": {"GET /instances/usage": 403}}, "rejected", "injected, for [key]"),
        ({"queues": {}}, "no-backend", "No device"),
        ({"down": {"ibm_busy": "offline", "ibm_quiet": "internal"}}, "no-backend", "No device"),
        ({"failing": {"POST /identity": 503}}, "outage", "could not be reached"),
        ({"failing": {"POST /v3/resources": 500}}, "outage", "could not be reached"),
        ({"failing": {"GET /backends": 500}}, "outage", "could not be reached"),
        ({"failing": {"GET /instances/usage": 503}}, "outage", "could not be reached"),
        ({"failing": {"POST /jobs": 500}}, "outage", "If the job did arrive"),
        ({"failing": {"POST /identity": 400}}, "bad-key", "did not accept the API key"),
        ({"failing": {"GET /jobs": 401}}, "bad-key", "did not accept the API key"),
    ],
)
def test_each_fault_has_its_message_and_never_the_key(
    stand_in, connect, order, caplog, capfd, injected, code, words
):
    vars(stand_in).update(injected)
    caplog.set_level(logging.DEBUG)
    with warnings.catch_warnings(record=True) as warned:
        fault = fault_of(connect().submit, order)
    assert (fault.code, stand_in.jobs) == (code, {})
    assert words in str(fault)
    said = [str(fault), caplog.text, *capfd.readouterr(), *(str(each.message) for each in warned)]
    assert stand_in.key[:12] not in "".join(said)
    assert "eyJ" not in str(fault)  # how every access token starts


def test_a_refused_job_can_be_sent_again_with_resource_units_left(stand_in, connect, order):
    stand_in.usage = {"usage_limit_ru": 9, "usage_consumed_ru": 8}
    stand_in.refusal, ibm = (429, "Five jobs a minute."), connect()
    assert fault_of(ibm.submit, order).status == 429
    stand_in.refusal = None
    assert ibm.estimate(order).seconds_left is None
    assert ibm.submit(order).id == "job0"


def test_a_refused_retry_does_not_deny_the_job_that_arrived(stand_in, connect, order):
    stand_in.lost_replies, stand_in.search_lags, stand_in.refusal = 1, True, (429, "Slow down.")
    fault = fault_of(connect().submit, order)
    assert (fault.code, stand_in.statuses()) == ("outage", ["Queued"])
    assert f"If the job did arrive, its name is {order.tag}" in str(fault)


def parts_used(stand_in, job):
    circuit = stand_in.program(job.id)[1].items[0].circuit
    steps = (step for step in circuit.data if step.name != "barrier")
    return {tuple(sorted(circuit.find_bit(q).index for q in step.qubits)) for step in steps}


@pytest.mark.parametrize(("part", "width"), [("island", 1), ("tartan", 1), ("tartan", 2)])
def test_parts_that_fail_while_the_proxy_runs_are_left_out(stand_in, connect, part, width):
    ibm, recipe = connect(), Recipe(motif="face")
    before = parts_used(stand_in, ibm.submit(order_for(recipe, part)))
    faulty = {(0,), *sorted(used for used in before if len(used) == width)[:6]}
    stand_in.faulty = list(map(list, faulty))
    after = parts_used(stand_in, ibm.submit(order_for(recipe, part)))
    assert len(before & faulty) >= 3
    assert not after & faulty


def test_a_slow_device_is_timed_by_its_own_delay(stand_in, connect):
    stand_in.rep_delays["ibm_quiet"] = 4000
    order = order_for(Recipe(), "island", backend="ibm_quiet")
    estimate = connect(max_seconds=600).estimate(order)
    assert (estimate.executions, estimate.seconds) == (21_504, 88.1)
    ibm = connect()
    with pytest.raises(HardwareError, match="cap is 60; take at most 690 shots, choose a faster"):
        ibm.submit(order)
    assert stand_in.jobs == {}
    assert ibm.estimate(replace(order, shots=690)).seconds == 60
    assert ibm.estimate(replace(order, backend="ibm_busy")).seconds == 7.4


def test_the_least_busy_device_that_fits_the_cap_and_the_quota_is_chosen(stand_in, connect):
    stand_in.rep_delays["ibm_quiet"] = 4000
    order = order_for(Recipe(), "island")  # 88 s there, and 7 s on the other
    assert connect().estimate(order).backend == "ibm_busy"
    ibm = connect(max_seconds=600)
    assert ibm.estimate(order).backend == "ibm_quiet"
    stand_in.usage["usage_consumed_seconds"] = 550
    assert ibm.submit(order).backend == "ibm_busy"


def test_a_wrong_key_and_a_missing_one_differ(connect, monkeypatch):
    monkeypatch.setenv("QISKIT_IBM_TOKEN", "mistyped")
    fault = fault_of(connect().backends)
    assert (fault.code, "mistyped" in str(fault)) == ("bad-key", False)
    monkeypatch.delenv("QISKIT_IBM_TOKEN")
    assert fault_of(connect().backends).code == "no-key"


def test_the_proxy_recovers_after_an_outage(stand_in, connect):
    ibm = connect()
    stand_in.failing["GET /backends"] = 500
    assert fault_of(ibm.backends).code == "outage"
    stand_in.failing.clear()
    assert {each.name for each in ibm.backends()} == set(stand_in.queues)


def test_failed_and_unfamiliar_statuses_are_reported(stand_in, connect, order):
    ibm = connect()
    ibm.submit(order)
    stand_in.finish("job0", "Validating")
    job = ibm.poll("job0")
    assert (job.waiting, job.message) == (True, "IBM reports its status as VALIDATING.")
    stand_in.finish("job0", "Failed", reason=f"the fridge is warm\nfor {stand_in.key}")
    job = ibm.poll("job0")
    assert job.status == "failed"
    assert job.message.startswith("The job failed on ibm_quiet.")
    assert job.message.endswith("the fridge is warm for [key]")
    stand_in.finish("job0", "Cancelled", reason="ran too long", reason_code=1305)
    assert "maximum execution time" in ibm.poll("job0").message


def test_the_accounts_other_jobs_are_left_alone(stand_in, connect, order):
    ibm = connect()
    ibm.submit(order)
    stand_in.jobs["thesis"] = stand_in.jobs["job0"] | {"tags": ["thesis"]}
    assert fault_of(ibm.cancel, "thesis").code == "unknown-job"
    assert stand_in.statuses() == ["Queued", "Queued"]


def test_caps_and_names_are_checked_before_anything_is_sent(stand_in, connect, order):
    ibm = connect(max_seconds=5)
    with pytest.raises(HardwareError, match=r"about 7\.0 QPU seconds and the cap is 5"):
        ibm.submit(replace(order, shots=20_000))
    with pytest.raises(HardwareError, match="choose ibm_quiet, ibm_busy"):
        ibm.submit(replace(order, backend="ibm_atlantis"))
    assert stand_in.jobs == {}
