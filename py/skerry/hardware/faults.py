"""What can go wrong between a caller and a device, with messages that say what to do.

The proxy sends a fault as `{"code": ..., "message": ...}`, with one of these codes:

- `no-key`, `bad-key`: no API key was found, or IBM refused it.
- `no-instance`: the account has no free instance, or none of that name.
- `quota`: too few QPU seconds or no resource units are left, or IBM answered 409. Resource units
  have no fixed worth in seconds, so a job is refused for them only when none is left.
- `rejected`: IBM answered 400 or 403, and the same request will fail again.
- `rate-limit`: IBM answered 429, as it takes five jobs a minute. Send the same order again later.
- `no-backend`: no device, or not the named one, is taking jobs.
- `outage`, `timeout`: IBM failed, or did not answer in time.
- `unpaired`, `forbidden`: the secret is wrong, or the host or origin is.
- `refused`, `too-large`: the order is malformed, or past a limit.
- `unknown-job`, `no-route`: there is no such job or route.
"""

from skerry.errors import HardwareError


class Fault(HardwareError):
    """An error with a `code` that a program can act on, and the HTTP status that carries it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    @property
    def status(self) -> int:
        return STATUSES.get(self.code, 502)


STATUSES = {
    "refused": 400,
    "unpaired": 401,
    "quota": 402,
    "forbidden": 403,
    "no-route": 404,
    "unknown-job": 404,
    "too-large": 413,
    "rejected": 422,
    "rate-limit": 429,
    "no-backend": 503,
    "timeout": 504,
}
TEMPORARY = ("outage", "timeout", "rate-limit")  # the same request may succeed later

# For each status with which IBM refuses a request: the fault's code, and whether to try again.
REFUSALS = {
    400: ("rejected", "Sending the same again will not help."),
    403: ("rejected", "Trying again will not help until this account is allowed to do that."),
    409: ("quota", "Try again once the instance has usage left, or take fewer shots."),
    429: ("rate-limit", "Wait a minute and try again."),
}


class Refusal(Fault):
    """IBM answered a request and did not carry it out."""

    def __init__(self, status: int, reason: str) -> None:
        code, advice = REFUSALS[status]
        said = f" IBM says: {reason.rstrip('.')}." if reason else ""
        super().__init__(code, f"IBM Quantum refused the request (HTTP {status}).{said} {advice}")


def no_key() -> Fault:
    return Fault(
        "no-key",
        "No IBM Quantum API key was found. Set QISKIT_IBM_TOKEN to yours and start again, "
        "or add --fake to try a simulated device.",
    )


def bad_key() -> Fault:
    return Fault(
        "bad-key",
        "IBM did not accept the API key. Make a new one on the IBM Quantum Platform, "
        "set QISKIT_IBM_TOKEN to it and start again.",
    )


def no_instance(name: str | None) -> Fault:
    if name:
        return Fault("no-instance", f"This IBM account has no instance {name!r}; check --instance.")
    return Fault(
        "no-instance",
        "IBM listed no instance on the free Open plan for this account. Create one, "
        "or name another with --instance, which may cost money.",
    )


def spent_quota() -> Fault:
    return Fault("quota", "None of this instance's quota is left. Nothing was sent.")


def short_quota(needed: float, left: float) -> Fault:
    return Fault(
        "quota",
        f"Too little of the quota is left: this run needs about {needed:.0f} QPU seconds "
        f"and the account has {left:.0f}. Nothing was sent.",
    )


def no_backend(name: str | None = None, working: tuple[str, ...] = ()) -> Fault:
    if name and working:
        choices = ", ".join(working)
        return Fault("no-backend", f"{name!r} is no device that takes jobs now; choose {choices}.")
    return Fault("no-backend", "No device on this account is taking jobs now. Try again later.")


def outage() -> Fault:
    return Fault(
        "outage",
        "IBM Quantum could not be reached, or answered with an error. "
        "Check the connection and try again in a few minutes.",
    )


def timeout(seconds: float) -> Fault:
    return Fault(
        "timeout", f"IBM Quantum gave no answer in {seconds:g} s. Try again in a few minutes."
    )


def unknown_job(job: str) -> Fault:
    return Fault("unknown-job", f"There is no job {job!r} here.")
