"""One connection to an IBM account. It holds the key, and makes calls in turn, with a deadline."""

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
MAX_QUOTED = 300  # characters

T = TypeVar("T")


class Account:
    """Runs calls on the client, which has mutable state and almost no timeouts of its own."""

    def __init__(self, instance: str | None = None, **client_options: Any) -> None:
        self.deadline = DEADLINE
        self._instance = instance
        self._options = {"channel": "ibm_quantum_platform", **client_options}
        self._service: QiskitRuntimeService | None = None
        self._lock = threading.Lock()
        _silence_client()

    def call(self, work: Callable[[QiskitRuntimeService], T]) -> T:
        """Return `work(service)`, or raise a Fault that never holds the key."""
        with self._lock:
            # After a failure the service may be half updated, or in use by a stuck thread,
            # so only success puts it back.
            service, self._service = self._service, None
            if service is None:
                service = self._within_deadline(self._connect, None)
            result = self._within_deadline(lambda: work(service), service)
            self._service = service
            return result

    def _within_deadline(self, work: Callable[[], T], service: QiskitRuntimeService | None) -> T:
        outcome: Future[T] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:  # the client's errors share no base class
                outcome.set_exception(_as_fault(error, service))

        # An executor would keep the process alive for as long as a call hangs.
        threading.Thread(target=attempt, name="ibm-call", daemon=True).start()
        if not wait([outcome], self.deadline).done:
            raise faults.timeout(self.deadline)
        return outcome.result()

    def _connect(self) -> QiskitRuntimeService:
        # Tied to one instance, because a service that knows several switches between them.
        try:
            return QiskitRuntimeService(
                instance=self._instance or self._free_instance(), **self._options
            )
        except IBMInputValueError:
            raise faults.no_instance(self._instance) from None

    def _free_instance(self) -> str:
        # An instance saved with the account outranks the preference, so check the plan ourselves.
        service = QiskitRuntimeService(
            instance="auto", plans_preference=[FREE_PLAN], **self._options
        )
        for instance in service.instances():
            if instance["plan"] == FREE_PLAN:
                return str(instance["crn"])
        raise faults.no_instance(None)


def redacted(text: str, service: QiskitRuntimeService, *secrets: str) -> str:
    """IBM's message on one short line, with no key in them."""
    for secret in filter(None, (service.active_account()["token"], *secrets)):
        text = text.replace(secret, "[key]")
    return " ".join(text.split())[:MAX_QUOTED]


def _as_fault(error: Exception, service: QiskitRuntimeService | None) -> SkerryError:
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
    reply = _reply_behind(error)
    # After the client's own retries, an earlier attempt may have been carried out.
    if reply is None or reply.status_code not in faults.REFUSALS or reply.raw.retries.history:
        return faults.outage()
    if service is None:  # the key is not known yet, so nothing can be quoted safely
        return faults.Refusal(reply.status_code, "")
    bearer = reply.request.headers.get("Authorization", "").removeprefix("Bearer ")
    return faults.Refusal(reply.status_code, redacted(_reason(reply), service, bearer))


def _reply_behind(error: BaseException | None) -> Any:
    """The HTTP reply that led to an error, if any. The client's own errors hold only its text."""
    while error is not None and getattr(error, "response", None) is None:
        error = error.__context__
    return getattr(error, "response", None)


def _reason(reply: Any) -> str:
    try:
        errors = reply.json()["errors"]
        return " ".join(f"{each['message']} {each.get('solution', '')}" for each in errors)
    except (ValueError, KeyError, TypeError):  # a gateway's page, and not IBM's usual form
        return str(reply.reason)


def _silence_client() -> None:
    """The client logs and warns with IBM's replies, and a refusal may quote the key."""
    for name in ("qiskit_ibm_runtime", "ibm-cloud-sdk-core"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="qiskit_ibm_runtime")
