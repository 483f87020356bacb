"""The panel's widgets. What they do is in controller.py."""

from collections.abc import Awaitable, Callable
from functools import partial

import param
from panel.custom import JSComponent
from panel.viewable import Viewable, Viewer

from skerry.app.boot.component import script
from skerry.app.hardware.job_controller import JobController
from skerry.app.hardware.job_store import Run
from skerry.app.hardware.results import Results
from skerry.app.kit import Button, Choice, Entry, Group, Row, Text
from skerry.app.state import State
from skerry.hardware import runs

ABOUT = {
    "tartan": "Run this tartan's circuit on an IBM quantum computer, or on a simulated one.",
    "island": "Run this island's one-qubit circuit, 51×51 cells of it, on an IBM quantum computer "
    "or on a simulated one.",
}
HOW = "Start the proxy on your computer, and paste its secret."
SHOTS = {"tartan": (1024, 4096, 8192, 32768), "island": (256, 1024, 4096)}


class Facts(JSComponent):
    _esm = script("hardware.js")

    facts = param.List()


class HardwarePanel(Viewer):
    """`part` is "island" or "tartan", and names the tab that the panel is on."""

    def __init__(self, state: State, part: str) -> None:
        super().__init__()
        self._state, self._part = state, part
        self._backend: str | None = None
        self._shots = runs.SHOTS[part]
        self._controller = controller = JobController(state, part, self._refresh)
        self._results = Results(state, part)

        self._connect = self._step("Connecting…", controller.pairing.connect)
        self._address = Entry("Proxy address", partial(setattr, controller.pairing, "address"))
        self._secret = Entry("Pairing secret", self._take_secret)
        self._how, self._command = Text(), Text(kind="code")
        self._pair = Group(
            self._how,
            self._command,
            self._address,
            self._secret,
            Button("Connect", self._connect, kind="primary"),
        )

        self._device = Choice("Device", {}, partial(self._choose, "_backend"), kind="menu")
        shots = {count: f"{count:,}" for count in SHOTS[part]}
        self._count = Choice("Shots on the device", shots, partial(self._choose, "_shots"))
        estimate = self._step("Compiling…", lambda: controller.estimate(self._backend, self._shots))
        self._ask = Group(self._device, self._count, Button("Estimate", estimate))

        self._facts = Facts()
        self._send = Button("Send", self._step("Sending…", controller.send), kind="primary")
        answers = Row(self._send, Button("Not now", self._decline))
        self._confirm = Group(self._facts, answers, visible=False, reveal=True)

        self._news, self._problem = Text(kind="status"), Text(kind="problem", reveal=True)
        self._cancel = Button("Cancel job", self._step("Cancelling…", controller.cancel))
        self._abandon = Button("Stop waiting", self._step("", controller.abandon))

        controller.pairing.param.watch(lambda *_: self._refresh(), ["address", "site", "backends"])
        state.on_recipe(part, lambda _: self._recheck())
        self._step("", controller.resume)()

    def __panel__(self) -> Viewable:
        return Group(
            Text(ABOUT[self._part], manual="hardware"),
            self._pair,
            self._ask,
            self._confirm,
            self._problem,
            self._news,
            self._cancel,
            self._abandon,
            self._results,
        )

    def _step(self, news: str, step: Callable[[], Awaitable[None]]) -> Callable[[], object]:
        return partial(self._state.run, self._controller.attempt, news, step)

    def _take_secret(self, secret: str) -> None:
        self._controller.pairing.secret = secret
        self._connect()

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._decline()

    def _decline(self) -> None:
        self._controller.quote = None
        self._refresh()

    def _recheck(self) -> None:
        self._controller.check_recipe()
        self._refresh()

    def _refresh(self) -> None:
        controller = self._controller
        pairing, quote, waiting = controller.pairing, controller.quote, controller.waiting
        self._pair.visible = not pairing.backends
        self._how.text = f"{HOW} This one needs no account:" if controller.simulated else HOW
        self._command.text = controller.command
        self._address.show(pairing.address)
        self._secret.show(pairing.secret)

        self._ask.visible = bool(pairing.backends) and not waiting
        devices = {each.name: f"{each.name} ({each.source})" for each in pairing.backends}
        self._backend = self._backend if self._backend in devices else None
        self._device.offer({None: "The least busy", **devices})
        self._device.show(self._backend)
        self._count.show(self._shots)

        self._confirm.visible = self._ask.visible and quote is not None
        if quote:
            self._facts.facts = list(runs.facts(quote.estimate).items())
            self._send.label = f"Send to {quote.estimate.backend}"

        ready = "Nothing has been sent yet." if quote else ""
        self._news.text = controller.news or (
            _progress(waiting, controller.stranded) if waiting else ready
        )
        self._problem.text = controller.problem
        self._cancel.visible = waiting is not None and not controller.stranded
        self._cancel.disabled = controller.busy
        self._abandon.visible = controller.stranded
        self._results.offer(controller.runs)


def _progress(run: Run, stranded: bool) -> str:
    if stranded:
        return f"Still looking for job {run.name}."
    if run.job is None:
        return "Finding out whether the job arrived…"
    return (
        f"Job {run.job.id} is {run.job.status} on {run.job.backend}. {run.job.message}\n"
        "You may change settings or close this tab: the result will be kept."
    )
