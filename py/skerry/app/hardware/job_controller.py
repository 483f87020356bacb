"""One part's trip to a device: estimate, send, wait, and bring the result home."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from skerry.app.hardware import job_store
from skerry.app.hardware.job_store import Run
from skerry.app.hardware.pairing import pairing_of
from skerry.app.state import State
from skerry.errors import SkerryError
from skerry.hardware import hints, runs
from skerry.hardware.client import Client
from skerry.hardware.faults import Fault
from skerry.hardware.wire import Estimate, Job, Order
from skerry.measurements import matching_measurement
from skerry.recipe import Recipe

POLL_SECONDS = {"hardware": 5.0, "simulated device": 0.5}
UNCERTAIN = ("absent", "outage", "timeout")  # after these, a job may exist all the same
UNPAIRED = ("absent", "unpaired", "forbidden")  # these bring the pairing form back
IN_LINK = "Done. The counts are in the link, which needs no proxy to open."
SET_ASIDE = "Done. You have changed the settings since, so it waits under Results."
NOT_CANCELLED = "The job may not have been cancelled. Press Cancel job to try again."
UNSTORED = "This browser would not store the run. Keep the tab open, and copy the link at the end."


class Quote(NamedTuple):
    order: Order
    estimate: Estimate


class JobController:
    def __init__(self, state: State, part: str, on_change: Callable[[], None]) -> None:
        self.pairing = pairing_of(state)
        self.quote: Quote | None = None
        self.runs: list[Run] = []  # newest first
        self.busy = False  # with something that the user asked for
        self.stranded = False  # the waiting job could not be found just now
        self.news = ""
        self._problem = ""  # with the last request; any later answer clears it
        self._about_proxy = ""  # the last problem that lay in reaching the proxy
        self._unstored = False
        self._state, self._part, self._on_change = state, part, on_change
        self._follower: asyncio.Future[None] | None = None
        self.pairing.param.watch(self._forgive_proxy, "backends")

    @property
    def problem(self) -> str:
        return self._problem or (UNSTORED if self._unstored else "")

    @property
    def simulated(self) -> bool:
        """Whether the proxy to start is one with `--fake`: so it is, unless hardware was in use."""
        if run := self.waiting:
            return run.source != "hardware"
        return (self.pairing.source or (self.runs[0].source if self.runs else "")) != "hardware"

    @property
    def command(self) -> str:
        """What starts the proxy that this page needs."""
        return hints.proxy_command(self.pairing.address, self.pairing.site, self.simulated)

    @property
    def waiting(self) -> Run | None:
        return next((run for run in self.runs if run.waiting), None)

    async def attempt(self, news: str, step: Callable[[], Awaitable[None]]) -> None:
        """Take one step that the user asked for. Clicks in the meantime count for nothing."""
        if self.busy:
            return
        self.busy, self.news, self._problem = True, news, ""
        self._on_change()
        try:
            await step()
        except SkerryError as error:
            self._explain(error)
        finally:
            self.busy, self.news = False, "" if self.news == news else self.news
            if self.waiting and (self._follower is None or self._follower.done()):
                # Not one of the page's jobs: hours in a queue must not keep the page busy.
                self._follower = asyncio.ensure_future(self._follow())
            self._on_change()

    async def resume(self) -> None:
        self.runs = await job_store.load(self._part)
        await self.pairing.restore()

    async def estimate(self, backend: str | None, shots: int) -> None:
        self.quote = None
        order = runs.order_for(self._state.recipe, self._part, shots, backend)
        estimate = await self._client().estimate(order)
        self.quote = Quote(replace(order, backend=estimate.backend), estimate)
        self.check_recipe()

    def check_recipe(self) -> None:
        """What is confirmed must be what is sent, so a new circuit needs a new estimate."""
        if self.news in (IN_LINK, SET_ASIDE):
            self.news = ""
        if self.quote and not runs.is_for(self.quote.order, self._state.recipe):
            self.quote, self.news = None, "The circuit has changed. Estimate again to run it."

    async def send(self) -> None:
        if self.quote is None or self.waiting:
            return
        # The quote outlives a failure, so that pressing again repeats its tag and makes no new job.
        order = replace(self.quote.order, link=self._state.recipe.to_link())
        run = Run(self._part, order.tag, self.quote.estimate.source, time.time())
        await self._keep(run)
        try:
            job = await self._client().submit(order)
        except Fault as fault:
            if fault.code not in UNCERTAIN:
                await self._forget(run)
            raise
        await self._hear(run, job)

    async def cancel(self) -> None:
        if run := self.waiting:
            try:
                job = await self._client().cancel(run.name)
            except Fault:
                self.news = NOT_CANCELLED  # which outlasts the error, as polls go on
                raise
            await self._hear(run, job)

    async def abandon(self) -> None:
        if run := self.waiting:
            await self._forget(run)
            command = hints.fetch_command(run.name, simulated=run.source != "hardware")
            self.news = f"If it finishes, this brings it home: {command}"

    async def _follow(self) -> None:
        while run := self.waiting:
            await asyncio.sleep(POLL_SECONDS["hardware" if self.stranded else run.source])
            if self.busy or self.pairing.client is None:
                continue
            try:
                await self._poll(run)
            except SkerryError as error:
                self._explain(error)
                self.stranded = self.waiting is not None
            self._on_change()

    async def _poll(self, run: Run) -> None:
        try:
            job = await self._client().poll(run.name)
        except Fault as fault:
            if fault.code != "unknown-job" or run not in self.runs:
                raise
            await self.pairing.recover()
            if run.job is None and run.source in {each.source for each in self.pairing.backends}:
                await self._forget(run)
                self.news, self._problem = "The job did not arrive.", ""
                return
            raise Fault(
                fault.code,
                f"This proxy does not know job {run.name}. A simulated job ends with its proxy; "
                "one on hardware needs a proxy with the account that sent it.",
            ) from None
        await self._hear(run, job)
        await self.pairing.recover()

    async def _hear(self, run: Run, job: Job) -> None:
        if run not in self.runs:  # a cancel or another poll got there first
            return
        self.quote, self.stranded, self._problem = None, False, ""
        if job.status in ("failed", "cancelled"):
            await self._forget(run)
            self._problem, self.news = job.message, "" if job.message else "The job was cancelled."
        elif job != run.job:
            await self._keep(replace(run, job=job))
        if job.status == "done":
            self._deliver(job)

    def _deliver(self, job: Job) -> None:
        """Put the counts in the link, unless they would replace another measured world."""
        recipe, sent = self._state.recipe, Recipe.from_link(job.link)
        is_anothers = recipe.measured != sent.measured and matching_measurement(recipe, self._part)
        merged = runs.merged(recipe, job)
        if merged and not is_anothers and self._state.change(measured=merged.measured):
            self.news = IN_LINK
        else:
            self.news = SET_ASIDE
            self._state.tell(f'Your {self._part} has been measured. Open it in "Run on hardware".')

    async def _keep(self, run: Run) -> None:
        self.runs = [run, *(other for other in self.runs if other.tag != run.tag)]
        self._on_change()
        self._unstored = not await job_store.keep(run)

    async def _forget(self, run: Run) -> None:
        self.runs, self.stranded = [other for other in self.runs if other.tag != run.tag], False
        await job_store.forget(run)

    def _client(self) -> Client:
        if self.pairing.client is None:
            raise Fault("unpaired", "Connect to the proxy first.")
        return self.pairing.client

    def _explain(self, error: SkerryError) -> None:
        self._problem = str(error)
        code = error.code if isinstance(error, Fault) else ""
        if code == "absent":
            self._problem += f" Start it with: {self.command}"
        if code in UNPAIRED:
            self._about_proxy, self.pairing.backends = self._problem, []

    def _forgive_proxy(self, *_: object) -> None:
        """Drop a complaint about the proxy once it answers, even if to the other tab's panel."""
        if self.pairing.backends and self._problem == self._about_proxy:
            self._problem = ""
