"""IBM's devices as a provider. Jobs live on IBM's side, so nothing here needs to be saved."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial

from qiskit.transpiler import Target
from qiskit_ibm_runtime import IBMBackend, QiskitRuntimeService, RuntimeJobV2, Sampler
from qiskit_ibm_runtime.api.exceptions import ApiError
from qiskit_ibm_runtime.exceptions import (
    IBMRuntimeError,
    RuntimeInvalidStateError,
    RuntimeJobNotFound,
)
from qiskit_ibm_runtime.utils.backend_converter import convert_to_target

from skerry.errors import HardwareError
from skerry.hardware import faults
from skerry.hardware.account import Account, redacted
from skerry.hardware.calibration import rep_delay_of, working_part
from skerry.hardware.faults import Fault, Refusal
from skerry.hardware.plan import Plan, finished_job, make_plan
from skerry.hardware.preparation import cached_search
from skerry.hardware.wire import DEFAULT_SECONDS, Backend, Estimate, Job, Order, is_tag

SOURCE = "hardware"

# Of two copies of a job, keep the one that is further on. Any other status counts as queued.
PROGRESS = {"DONE": 0, "RUNNING": 1, "ERROR": 3, "CANCELLED": 4}
QUEUED = 2


class IBM:
    def __init__(self, account: Account, max_seconds: int = DEFAULT_SECONDS) -> None:
        self._account = account
        self._max_seconds = max_seconds
        self._search = cached_search()
        self._sent: dict[str, str] = {}  # tag: job id, since IBM's search by tag may lag
        self._in_flight: set[str] = set()  # tags whose submission has not returned
        self._submit_lock = threading.Lock()

    def backends(self) -> list[Backend]:
        return [listed for listed, _ in self._account.call(_working_devices)]

    def estimate(self, order: Order) -> Estimate:
        return self._prepare(order)[2]

    def submit(self, order: Order) -> Job:
        """Send an order, unless a job with its tag exists already."""
        order.check(sending=True)
        with self._submit_lock:
            if job := self._find(order.tag):
                return job
            device, plan, _ = self._prepare(order)
            failure = None
            try:
                self._account.call(lambda _: self._send(device, plan, order.tag))
            except Fault as fault:
                failure = fault
            # Look even after a failure: a request whose reply was lost has still made a job.
            with suppress(Fault):
                if job := self._find(order.tag):
                    return job
            if failure:
                doubt = f"If the job did arrive, its name is {order.tag}."
                outcome = "No job was made." if isinstance(failure, Refusal) else doubt
                raise Fault(failure.code, f"{failure} {outcome}")
            return Job(self._sent[order.tag], "queued", device.name, SOURCE)

    def poll(self, job: str) -> Job:
        with self._submit_lock:  # wait for a submission, or its job would seem unknown
            found = self._find(job)
        if found is None:
            raise faults.unknown_job(job)
        return found

    def cancel(self, job: str) -> Job:
        found = self.poll(job)
        if not found.waiting:
            return found
        if self._account.call(lambda service: _cancel(service.job(found.id))):
            return replace(found, status="cancelled")
        return self.poll(job)

    def _prepare(self, order: Order) -> tuple[IBMBackend, Plan, Estimate]:
        """The named device, or else the least busy one that can take the order."""
        order.check()
        devices = self._account.call(_working_devices)
        chosen = [pair for pair in devices if order.backend in (None, pair[0].name)]
        if not chosen:
            raise faults.no_backend(order.backend, tuple(listed.name for listed, _ in devices))
        # With no quota left the client only warns, and submits all the same.
        usage = self._account.call(lambda service: service.usage())
        # Resource units have no fixed worth in seconds, so refuse only when none are left.
        if usage.get("usage_limit_reached") or usage.get("usage_remaining_ru") == 0:
            raise faults.spent_quota()
        left = usage.get("usage_remaining_seconds")
        misfits = []
        for listed, device in chosen:
            target = self._current_target(device)
            try:
                plan = make_plan(
                    order, target, self._max_seconds, rep_delay_of(device), self._search
                )
                if left is not None and left < plan.seconds:
                    raise faults.short_quota(plan.seconds, left)
            except HardwareError as misfit:
                misfits.append(misfit)
            else:
                return device, plan, plan.estimate(listed, left)
        raise misfits[0]

    def _current_target(self, device: IBMBackend) -> Target:
        return self._account.call(lambda _: _working_target(device))

    def _send(self, device: IBMBackend, plan: Plan, tag: str) -> None:
        options = {"max_execution_time": self._max_seconds, "environment": {"job_tags": [tag]}}
        sampler = Sampler(mode=device, options=options)
        self._in_flight.add(tag)
        try:
            self._sent[tag] = sampler.run([(plan.circuit, plan.angles)], shots=plan.shots).job_id()
        finally:
            self._in_flight.remove(tag)

    def _find(self, name: str) -> Job | None:
        unanswered = name in self._in_flight  # past its deadline, but it may yet arrive
        job = self._account.call(
            partial(_describe_and_deduplicate, name=self._sent.get(name, name))
        )
        if job is None and unanswered:
            raise faults.timeout(self._account.deadline)
        return job


def _working_devices(service: QiskitRuntimeService) -> list[tuple[Backend, IBMBackend]]:
    """The devices that are running jobs, least busy first, by queue lengths fetched just now."""
    devices = service.backends(simulator=False)
    if not devices:
        # A listing that failed looks empty. This call repeats it, and raises the real cause.
        service.least_busy(instance=service.active_instance(), operational=True, simulator=False)
        raise faults.outage()
    statuses = [(device.status(), device) for device in devices]
    working = [
        (Backend(device.name, device.configuration().n_qubits, status.pending_jobs, SOURCE), device)
        for status, device in statuses
        if status.operational and status.status_msg == "active"
    ]
    if not working:
        raise faults.no_backend()
    return sorted(working, key=lambda pair: pair[0].queue)


def _working_target(device: IBMBackend) -> Target:
    """The parts of a device that work now.

    `device.target` keeps its first calibration for as long as the proxy runs, and the client's own
    filter raises TypeError when qubit 0 is faulty.
    """
    properties = device.properties(refresh=True)
    if properties is None:
        return device.target
    faulty = [(qubit,) for qubit in properties.faulty_qubits()]
    faulty += [tuple(gate.qubits) for gate in properties.faulty_gates()]
    whole = convert_to_target(device.configuration(), properties, filter_faulty=False)
    return working_part(whole, faulty)


def _describe_and_deduplicate(service: QiskitRuntimeService, name: str) -> Job | None:
    """Describe the job with this id or tag, and cancel copies made by the client's retries."""
    copies = _copies(service, name)
    if not copies:
        return None
    statuses = {job.job_id(): job.status() for job in copies}
    kept, *others = sorted(copies, key=lambda job: PROGRESS.get(statuses[job.job_id()], QUEUED))
    for other in others:
        if statuses[other.job_id()] not in other.JOB_FINAL_STATES:
            with suppress(IBMRuntimeError):  # the next poll tries again
                other.cancel()
    status = statuses[kept.job_id()]
    job = Job(kept.job_id(), "queued", kept.backend().name, SOURCE)
    match status:
        case "DONE":
            result = kept.result()[0]
            return finished_job(job, result.join_data(), result.metadata["circuit_metadata"])
        case "ERROR":
            reason = redacted(kept.error_message(), service)
            message = f"The job failed on {job.backend}. IBM says: {reason}"
            return replace(job, status="failed", message=message)
        case "RUNNING" | "CANCELLED":
            return replace(job, status=status.lower())
        case "QUEUED" | "INITIALIZING":
            return job
    return replace(job, message=f"IBM reports its status as {status[:40]}.")


def _copies(service: QiskitRuntimeService, name: str) -> list[RuntimeJobV2]:
    """Every job that shares a tag with this one, oldest first."""
    if is_tag(name):
        return list(service.jobs(job_tags=[name], descending=False, limit=50))
    try:
        job = service.job(name)
    except RuntimeJobNotFound:
        return []
    tags = [tag for tag in job.tags or [] if is_tag(tag)]
    if not tags:  # the proxy must not reveal jobs that skerry did not send
        return []
    try:
        copies = _copies(service, tags[0])
    except ApiError:  # a failed search must not hold up the result; the next poll searches again
        copies = []
    return copies if any(copy.job_id() == name for copy in copies) else [*copies, job]


def _cancel(job: RuntimeJobV2) -> bool:
    try:
        job.cancel()
    except RuntimeInvalidStateError:  # it has just finished
        return False
    return True
