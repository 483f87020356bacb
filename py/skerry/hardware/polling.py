"""Waiting for a job: the one poll loop, which the page and the CLI share."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol, TypeVar

from skerry.errors import HardwareError, SkerryError
from skerry.hardware.faults import TEMPORARY, Fault
from skerry.hardware.wire import Job, Provider

POLL_SECONDS = {"hardware": 5.0, "simulated device": 0.5}  # by the job's source


class HasSource(Protocol):
    @property
    def source(self) -> str: ...


T = TypeVar("T", bound=HasSource)


async def poll_while_waiting(
    waiting: Callable[[], T | None],
    poll: Callable[[T], Awaitable[None]],
    on_error: Callable[[SkerryError], None],
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
) -> None:
    """Pause and `poll`, for as long as `waiting` returns a job.

    A queue can take hours, so a failed poll ends the loop only if `on_error` raises.
    """
    failed = False
    while job := waiting():
        await sleep(max(POLL_SECONDS.values()) if failed else POLL_SECONDS[job.source])
        try:
            await poll(job)
            failed = False
        except SkerryError as error:
            on_error(error)
            failed = True


def wait_until_done(provider: Provider, job: Job, on_status: Callable[[str], None]) -> Job:
    """Block until a job has its counts. `on_status` gets each change of status on the way."""
    last_status = ""

    def report(status: str) -> None:
        nonlocal last_status
        if job.waiting and status != last_status:
            on_status(last_status := status)

    async def poll(_: Job) -> None:
        nonlocal job
        job = provider.poll(job.id)
        report(job.message or job.status)

    def on_error(error: SkerryError) -> None:
        if not (isinstance(error, Fault) and error.code in TEMPORARY):
            raise error
        report("IBM Quantum is not answering; still waiting")

    async def sleep(seconds: float) -> None:
        time.sleep(seconds)

    report(job.status)
    # Nothing here suspends, so one step runs the whole loop. `asyncio.run` would hold back Ctrl-C
    # until a slow poll had returned.
    with suppress(StopIteration):
        poll_while_waiting(lambda: job if job.waiting else None, poll, on_error, sleep).send(None)
    if job.status != "done":
        raise HardwareError(job.message or f"job {job.id} was cancelled")
    return job
