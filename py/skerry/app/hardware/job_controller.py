"""Running one of a world's circuits on a device: estimate, send, poll, and apply the result."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from skerry.app.hardware import job_store
from skerry.app.hardware.job_store import Run
from skerry.app.hardware.pairing import pairing_of
from skerry.app.jobs import work_through
from skerry.app.state import State
from skerry.circuit_kinds import KINDS
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import HardwareError, SkerryError
from skerry.hardware import hints, runs
from skerry.hardware.client import Client
from skerry.hardware.faults import Fault
from skerry.hardware.polling import poll_while_waiting
from skerry.hardware.stale_counts import without_stale_counts
from skerry.hardware.wire import Estimate, Job, Order
from skerry.recipe import Recipe
from skerry.running.measurements import linked_measurement
from skerry.settings import measurement
from skerry.world import window_of

UNCERTAIN_CODES = ("absent", "outage", "timeout")  # the job may have arrived
UNPAIRED_CODES = ("absent", "unpaired", "forbidden")  # these show the pairing form again
DONE_IN_LINK = "Done. The counts are in the link, which needs no proxy to open."
DONE_IN_RESULTS = "Done. You have changed the settings since, so it waits under Results."
NO_HEIGHTMAP = (
    "A device cannot run your own heightmap, which takes the place of the island's circuit. "
    "Remove it, or run this world's tartan from the Tartan tab."
)
UNDER_HEIGHTMAP = "Your own heightmap hides the measured island. Remove it to see that."
NOT_CANCELLED = "The job may not have been cancelled. Press Cancel job to try again."
NOT_STORED = (
    "This browser would not store the run. Keep the tab open, and copy the link at the end."
)


class Quote(NamedTuple):
    """An order with its estimate, waiting for the user to confirm it."""

    order: Order
    estimate: Estimate


class JobController:
    """The runs of one part. It calls `on_change` when whatever shows them should redraw."""

    def __init__(self, state: State, part: str, on_change: Callable[[], None]) -> None:
        self.pairing = pairing_of(state)
        self.quote: Quote | None = None
        self.runs: list[Run] = []  # newest first
        self.busy = False  # a step that the user asked for is running
        self.job_unreachable = False  # the last poll of the waiting job failed
        self.status = ""
        self._problem = ""  # the last request's error; any later reply clears it
        self._proxy_problem = ""  # the last error in reaching the proxy
        self._storage_failed = False
        self._seen = ""  # see `job_store.last_seen`
        self._is_loaded = False
        self._state, self._part, self._on_change = state, part, on_change
        self._tab, self._is_chain = KINDS[part].tab, KINDS[part].is_chain
        self._noun = "realm map" if self._is_chain else part
        self._polling: asyncio.Future[None] | None = None
        self.pairing.param.watch(self._clear_proxy_problem, "backends")

    @property
    def problem(self) -> str:
        return self._problem or (NOT_STORED if self._storage_failed else "")

    @property
    def refusal(self) -> str:
        """Why a device cannot run this part of the world on the screen, if it cannot."""
        if reason := KINDS[self._part].refusal(self._state.recipe):
            return f"{reason[0].upper()}{reason[1:]}."
        return NO_HEIGHTMAP if self._is_under_heightmap else ""

    @property
    def _is_under_heightmap(self) -> bool:
        return self._part == "island" and self._state.base_in_use is not None

    @property
    def news(self) -> str:
        """A line on a waiting job, or on a result that the user has not seen."""
        if run := self.waiting:
            job = f"Your {self._noun}'s job"
            if run.job is None or self.job_unreachable or not self.pairing.backends:
                return f"{job} is waiting. See {self._where_it_runs}."
            return f"{job} is {run.job.status} on {run.job.backend}."
        if self.runs and self.runs[0].tag != self._seen:
            return f"Your {self._noun} has been measured."
        return ""

    @property
    def _where_it_runs(self) -> str:
        place = "in the Realms view" if self._is_chain else f"on the {self._tab.title()} tab"
        return f'"{KINDS[self._part].run_title}", {place}'

    @property
    def simulated(self) -> bool:
        """Whether to suggest a proxy with `--fake`. True unless real hardware was last in use."""
        if run := self.waiting:
            return run.source != "hardware"
        return (self.pairing.source or (self.runs[0].source if self.runs else "")) != "hardware"

    @property
    def command(self) -> str:
        """The command that starts the proxy that this page needs."""
        return hints.proxy_command(self.pairing.address, self.pairing.site, self.simulated)

    @property
    def waiting(self) -> Run | None:
        return next((run for run in self.runs if run.waiting), None)

    async def run_step(self, status: str, step: Callable[[], Awaitable[None]]) -> None:
        """Run one step that the user asked for, and ignore further clicks until it ends."""
        if self.busy:
            return
        self.busy, self.status, self._problem = True, status, ""
        self._on_change()
        try:
            await step()
        except SkerryError as error:
            self._show_error(error)
        finally:
            self.busy = False
            if self.status == status:  # the step left no message of its own
                self.status = ""
            if self.waiting and (self._polling is None or self._polling.done()):
                # Not `state.run`, which would mark the page as busy for hours in a queue.
                self._polling = asyncio.ensure_future(
                    poll_while_waiting(
                        lambda: self.waiting, self._poll_when_idle, self._poll_failed
                    )
                )
            self._on_change()

    async def resume(self) -> None:
        """Load the kept runs, and connect to the proxy."""
        await self._load()
        await self.pairing.restore()

    async def follow(self) -> None:
        """Load the kept runs, and connect only if one waits: a browser may ask leave to do so."""
        await self._load()
        if self.waiting:
            await self.pairing.restore()

    async def open_result(self, tag: str) -> None:
        """Put a finished run's counts in the link, with the settings that its circuit needs."""
        state = self._state
        job = next(run.result for run in self.runs if run.tag == tag and run.result)
        changes = runs.changes_to_open(state.recipe, job)
        opened = replace(state.recipe, mode=self._tab, **changes)
        opened, note = without_stale_counts(state.recipe, opened)
        changes.update(mode=opened.mode, measured=opened.measured)
        if state.change(**changes):
            if note := f"{note} {UNDER_HEIGHTMAP if self._is_under_heightmap else ''}".strip():
                state.tell(note)
            if tag == self.runs[0].tag:
                await self.mark_seen()

    async def mark_seen(self) -> None:
        """Stop announcing the newest result."""
        self._seen = self.runs[0].tag
        self._on_change()
        await job_store.mark_seen(self.runs[0])

    async def estimate(self, backend: str | None, shots: int, witness: bool = False) -> None:
        self.quote = None
        if self.refusal:
            raise HardwareError(self.refusal)
        recipe = self._state.recipe
        chain = await self._chain_of(recipe) if self._is_chain else None
        order = runs.order_for(recipe, self._part, shots, backend, witness, chain)
        estimate = await self._client().estimate(order)
        self.quote = Quote(replace(order, backend=estimate.backend), estimate)
        self.check_recipe()

    def check_recipe(self) -> None:
        """Drop the estimate if the circuit has changed, so that only a confirmed one is sent."""
        if self.status in (DONE_IN_LINK, DONE_IN_RESULTS):
            self.status = ""
        if self.quote and (
            self.refusal or not runs.is_current(self.quote.order, self._state.recipe)
        ):
            self.quote, self.status = None, "The circuit has changed. Estimate again to run it."

    async def send(self) -> None:
        self.check_recipe()
        if self.quote is None or self.waiting:
            return
        # The quote is kept after a failure, so that a second click reuses its tag: one job at most.
        link = runs.link_naming(self._part, self._state.recipe.to_link())
        order = replace(self.quote.order, link=link)
        run = Run(self._part, order.tag, self.quote.estimate.source, time.time())
        await self._keep(run)
        try:
            job = await self._client().submit(order)
        except Fault as fault:
            if fault.code not in UNCERTAIN_CODES:
                await self._forget(run)
            raise
        await self._record_reply(run, job)

    async def cancel(self) -> None:
        if run := self.waiting:
            try:
                job = await self._client().cancel(run.name)
            except Fault:
                self.status = NOT_CANCELLED  # the next poll clears the error, but not this
                raise
            await self._record_reply(run, job)

    async def stop_waiting(self) -> None:
        if run := self.waiting:
            await self._forget(run)
            command = hints.fetch_command(run.name, simulated=run.source != "hardware")
            self.status = f"If it finishes, this brings it home: {command}"

    async def _chain_of(self, recipe: Recipe) -> QuantumCircuit:
        """From the world on the screen, as making it again would hold up the page."""
        from skerry.places.realms.politics import politics_of  # it comes with the Realms view

        world = await self._state.world_of(recipe, self._state.base_in_use)
        if not (politics := await work_through(politics_of(window_of(world)))):
            raise HardwareError("This land has no towns, and so no realms to run.")
        return politics.circuit.build()

    async def _load(self) -> None:
        if not self._is_loaded:
            self._seen = await job_store.last_seen(self._part)
            self.runs, self._is_loaded = await job_store.load(self._part), True

    async def _poll_when_idle(self, run: Run) -> None:
        if not self.busy and self.pairing.client is not None:
            await self._poll(run)
            self._on_change()

    def _poll_failed(self, error: SkerryError) -> None:
        self._show_error(error)
        self.job_unreachable = self.waiting is not None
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
                self.status, self._problem = "The job did not arrive.", ""
                return
            raise Fault(
                fault.code,
                f"This proxy does not know job {run.name}. A simulated job ends with its proxy; "
                "one on hardware needs a proxy with the account that sent it.",
            ) from None
        await self._record_reply(run, job)
        await self.pairing.recover()

    async def _record_reply(self, run: Run, job: Job) -> None:
        if run not in self.runs:  # a cancel or another poll got there first
            return
        self.quote, self.job_unreachable, self._problem = None, False, ""
        if job.status in ("failed", "cancelled"):
            await self._forget(run)
            self._problem = job.message
            self.status = "" if job.message else "The job was cancelled."
            if job.message:  # the panel may be closed, or on another tab
                self._state.tell(f"Your {self._noun} was not measured. {job.message}")
        elif job != run.job:
            await self._keep(replace(run, job=job))
        if result := replace(run, job=job).result:
            await self._apply_result(result)

    async def _apply_result(self, job: Job) -> None:
        """Put the counts in the link, unless they would replace another measured world."""
        recipe, sent = self._state.recipe, Recipe.from_link(job.link)
        if self._is_chain:
            linked = measurement.read(recipe.measured).get(self._part)
        else:
            linked = linked_measurement(recipe, self._part, runs.places_of(recipe))
        other = linked if recipe.measured != sent.measured else None
        merged = None if self._is_under_heightmap else runs.with_counts(recipe, job)
        if merged and not other and self._state.change(measured=merged.measured):
            self.status = DONE_IN_LINK
        else:
            self.status = DONE_IN_RESULTS
        if recipe.mode != self._tab:
            self._state.tell(
                f"Your {self._noun} has been measured. See the {self._tab.title()} tab."
            )
        elif self.status == DONE_IN_LINK:
            await self.mark_seen()

    async def _keep(self, run: Run) -> None:
        self.runs = [run, *(other for other in self.runs if other.tag != run.tag)]
        self._on_change()
        self._storage_failed = not await job_store.keep(run)

    async def _forget(self, run: Run) -> None:
        self.runs = [other for other in self.runs if other.tag != run.tag]
        self.job_unreachable = False
        await job_store.forget(run)

    def _client(self) -> Client:
        if self.pairing.client is None:
            raise Fault("unpaired", "Connect to the proxy first.")
        return self.pairing.client

    def _show_error(self, error: SkerryError) -> None:
        self._problem = str(error)
        code = error.code if isinstance(error, Fault) else ""
        if code == "absent":
            self._problem += f" Start it with: {self.command}"
        if code in UNPAIRED_CODES:
            self._proxy_problem, self.pairing.backends = self._problem, []

    def _clear_proxy_problem(self, *_: object) -> None:
        """Clear an error about the proxy once it answers this panel or the other tab's."""
        if self.pairing.backends and self._problem == self._proxy_problem:
            self._problem = ""
