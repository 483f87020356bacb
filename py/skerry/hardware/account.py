"""One connection to an IBM account: it holds the key, takes turns and keeps deadlines."""

import logging
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from ibm_cloud_sdk_core import ApiException
from qiskit.providers.exceptions import QiskitBackendNotFoundError
from qiskit_ibm_runtime import QiskitRuntimeService
from qiskit_ibm_runtime.accounts import AccountNotFoundError, InvalidAccountError
from qiskit_ibm_runtime.exceptions import IBMInputValueError, IBMNotAuthorizedError

from skerry.errors import SkerryError
from skerry.hardware import faults

DEADLINE = 60.0  # seconds; the client's own retries take 15
FREE_PLAN = "open"

T = TypeVar("T")


class Account:
    """Runs calls on the client, which has mutable state and almost no timeouts of its own."""

    def __init__(self, instance: str | None = None, **client_options: Any) -> None:
        self.deadline = DEADLINE
        self._instance = instance
        self._options = {"channel": "ibm_quantum_platform", **client_options}
        self._service: QiskitRuntimeService | None = None
        self._turn = threading.Lock()
        _silence_client()

    def call(self, work: Callable[[QiskitRuntimeService], T]) -> T:
        """Return `work(service)`, or raise a Fault that repeats none of IBM's words."""
        with self._turn:
            # After a failure the service may be half updated, or still in a stuck thread's hands,
            # so only success puts it back.
            service, self._service = self._service, None
            if service is None:
                service = self._within_deadline(self._connect)
            result = self._within_deadline(lambda: work(service))
            self._service = service
            return result

    def _within_deadline(self, work: Callable[[], T]) -> T:
        outcome: Future[T] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:  # the client's errors share no base class
                outcome.set_exception(_explain(error))

        # An executor would keep the process alive for as long as a call hangs.
        threading.Thread(target=attempt, name="ibm-call", daemon=True).start()
        if not wait([outcome], self.deadline).done:
            raise faults.timeout(self.deadline)
        return outcome.result()

    def _connect(self) -> QiskitRuntimeService:
        # Tied to one instance, because a service that knows several wanders between them.
        try:
            return QiskitRuntimeService(instance=self._instance or self._free(), **self._options)
        except IBMInputValueError:
            raise faults.no_instance(self._instance) from None

    def _free(self) -> str:
        # An instance saved with the account outranks the preference, so check the plan ourselves.
        service = QiskitRuntimeService(
            instance="auto", plans_preference=[FREE_PLAN], **self._options
        )
        for instance in service.instances():
            if instance["plan"] == FREE_PLAN:
                return str(instance["crn"])
        raise faults.no_instance(None)


def _explain(error: Exception) -> SkerryError:
    if isinstance(error, SkerryError):
        return error
    if isinstance(error, AccountNotFoundError):
        return faults.no_key()
    if isinstance(error, IBMNotAuthorizedError):
        return faults.bad_key()
    if isinstance(error, InvalidAccountError):  # a bad key or an outage: only its cause tells
        cause = error.__cause__
        refused = isinstance(cause, ApiException) and cause.status_code in (400, 401, 403)
        return faults.bad_key() if refused or cause is None else faults.outage()
    if isinstance(error, QiskitBackendNotFoundError):
        return faults.no_backend()
    return faults.outage()


def _silence_client() -> None:
    """The client logs and warns with IBM's replies, and a refusal may quote the key."""
    for name in ("qiskit_ibm_runtime", "ibm-cloud-sdk-core"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="qiskit_ibm_runtime")
