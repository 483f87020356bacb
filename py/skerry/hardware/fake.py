"""A simulated Heron device as a provider: it runs the same plans as IBM, with no account."""

import json
import threading
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from qiskit_ibm_runtime.fake_provider import FakeKingston

from skerry.errors import ExportError
from skerry.files.disk import write_files
from skerry.hardware import faults
from skerry.hardware.calibration import rep_delay_of
from skerry.hardware.device_simulation import sample
from skerry.hardware.plan import Plan, finished_job, make_plan
from skerry.hardware.preparation import cached_search
from skerry.hardware.wire import DEFAULT_SECONDS, Backend, Estimate, Job, Order, is_tag

SOURCE = "simulated device"


class Fake:
    """Runs one job at a time. A finished job is kept in `folder`, to be fetched later."""

    def __init__(self, folder: Path, max_seconds: int = DEFAULT_SECONDS) -> None:
        self._device = FakeKingston()
        self._folder = folder
        self._max_seconds = max_seconds
        self._search = cached_search()
        self._jobs: dict[str, Job] = {}
        self._jobs_lock = threading.RLock()
        self._device_lock = threading.Lock()

    def backends(self) -> list[Backend]:
        queue = sum(job.waiting for job in list(self._jobs.values()))
        return [Backend(self._device.name, self._device.num_qubits, queue, SOURCE)]

    def estimate(self, order: Order) -> Estimate:
        return self._plan(order).estimate(self.backends()[0], None)

    def submit(self, order: Order) -> Job:
        order.check(sending=True)
        with self._jobs_lock:
            if order.tag not in self._jobs and not self._file(order.tag).exists():
                plan = self._plan(order)
                self._jobs[order.tag] = Job(order.tag, "queued", self._device.name, SOURCE)
                threading.Thread(target=self._run, args=(order.tag, plan), daemon=True).start()
            return self.poll(order.tag)

    def poll(self, job: str) -> Job:
        with self._jobs_lock:
            if job in self._jobs:
                return self._jobs[job]
        if is_tag(job) and self._file(job).exists():
            return Job(**json.loads(self._file(job).read_bytes()))
        raise faults.unknown_job(job)

    def cancel(self, job: str) -> Job:
        return self._update(replace(self.poll(job), status="cancelled"))

    def _plan(self, order: Order) -> Plan:
        order.check()
        if order.backend not in (None, self._device.name):
            raise faults.no_backend(order.backend, (self._device.name,))
        return make_plan(
            order, self._device.target, self._max_seconds, rep_delay_of(self._device), self._search
        )

    def _run(self, tag: str, plan: Plan) -> None:
        with self._device_lock:
            job = self._update(replace(self.poll(tag), status="running"))
            try:
                bits = sample(plan, self._device.target, wanted=lambda: self.poll(tag).waiting)
            except Exception as error:  # or the job would stay running for ever
                self._update(replace(job, status="failed", message=f"The job failed: {error}"))
                return
            if bits is not None:
                self._update(finished_job(job, bits, plan.circuit.metadata))

    def _update(self, job: Job) -> Job:
        """Record a job's new state, unless it has already ended."""
        with self._jobs_lock:
            if self.poll(job.id).waiting:
                self._jobs[job.id] = job
                if not job.waiting:
                    self._save(job)
            return self.poll(job.id)

    def _save(self, job: Job) -> None:
        with suppress(OSError, ExportError):  # this process still has the result in memory
            self._folder.mkdir(parents=True, exist_ok=True)
            write_files({self._file(job.id): json.dumps(asdict(job)).encode()})

    def _file(self, tag: str) -> Path:
        return self._folder / f"{tag}.json"
