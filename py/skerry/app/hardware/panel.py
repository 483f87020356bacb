"""The panel's widgets. What they do is in job_controller.py."""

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
from skerry.circuit_kinds import KINDS
from skerry.hardware import runs

ABOUT = "Run {} on an IBM quantum computer, or on a simulated one."
MEASUREMENTS = {False: "The map", True: "Entanglement too"}
WITNESS_HELP = "Two more measurements, along x and y, can witness entanglement on each link."
INSTRUCTIONS = "Start the proxy on your computer, and paste its secret."


class Facts(JSComponent):
    """The estimate, as a list of labels and values."""

    _esm = script("hardware.js")

    facts = param.List()


class HardwarePanel(Viewer):
    """`part` names a kind of circuit."""

    def __init__(self, state: State, part: str, controller: JobController) -> None:
        super().__init__()
        self._state, self._kind = state, KINDS[part]
        self._backend: str | None = None
        self._shots, self._witness = self._kind.default_shots, False
        self._controller = controller
        self._results = Results(state, part, controller)

        self._connect = self._action("Connecting…", controller.pairing.connect)
        self._address = Entry("Proxy address", partial(setattr, controller.pairing, "address"))
        self._secret = Entry("Pairing secret", self._set_secret)
        self._instructions, self._command = Text(), Text(kind="code")
        self._pairing_form = Group(
            self._instructions,
            self._command,
            self._address,
            self._secret,
            Button("Connect", self._connect, kind="primary"),
        )

        self._device = Choice("Device", {}, partial(self._choose, "_backend"), kind="menu")
        shots = {count: f"{count:,}" for count in self._kind.shot_choices}
        self._shots_choice = Choice("Shots on the device", shots, partial(self._choose, "_shots"))
        estimate = self._action(
            "Compiling…", lambda: controller.estimate(self._backend, self._shots, self._witness)
        )
        choose = partial(self._choose, "_witness")
        self._witness_choice = Choice("Measure", MEASUREMENTS, choose, help=WITNESS_HELP)
        extras = [self._witness_choice] * self._kind.is_chain
        self._order_form = Group(
            self._device, self._shots_choice, *extras, Button("Estimate", estimate)
        )

        self._facts = Facts()
        self._send = Button("Send", self._action("Sending…", controller.send), kind="primary")
        answers = Row(self._send, Button("Not now", self._drop_estimate))
        self._confirm = Group(self._facts, answers, visible=False, reveal=True)

        self._status, self._problem = Text(kind="status"), Text(kind="problem", reveal=True)
        self._cancel = Button("Cancel job", self._action("Cancelling…", controller.cancel))
        self._stop_waiting = Button("Stop waiting", self._action("", controller.stop_waiting))

        self._about = Text(manual="hardware")
        self._forms = Group(self._pairing_form, self._order_form, self._confirm)

        controller.pairing.param.watch(lambda *_: self.refresh(), ["address", "site", "backends"])
        state.on_recipe(self._kind.tab, lambda _: self._on_recipe())
        if not controller.waiting:  # or it has been connecting since the visit began
            self._action("", controller.resume)()

    def __panel__(self) -> Viewable:
        return Group(
            self._about,
            self._forms,
            self._problem,
            self._status,
            self._cancel,
            self._stop_waiting,
            self._results,
        )

    def _action(self, status: str, step: Callable[[], Awaitable[None]]) -> Callable[[], object]:
        return partial(self._state.run, self._controller.run_step, status, step)

    def _set_secret(self, secret: str) -> None:
        self._controller.pairing.secret = secret
        self._connect()

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._drop_estimate()

    def _drop_estimate(self) -> None:
        self._controller.quote = None
        self.refresh()

    def _on_recipe(self) -> None:
        refusal = self._controller.refusal
        self._forms.visible = not refusal
        self._about.text = refusal or ABOUT.format(self._kind.about)
        self._controller.check_recipe()
        self.refresh()

    def refresh(self) -> None:
        controller = self._controller
        pairing, quote, waiting = controller.pairing, controller.quote, controller.waiting
        self._pairing_form.visible = not pairing.backends
        self._instructions.text = (
            f"{INSTRUCTIONS} This one needs no account:" if controller.simulated else INSTRUCTIONS
        )
        self._command.text = controller.command
        self._address.show(pairing.address)
        self._secret.show(pairing.secret)

        self._order_form.visible = bool(pairing.backends) and not waiting
        devices = {each.name: f"{each.name} ({each.source})" for each in pairing.backends}
        self._backend = self._backend if self._backend in devices else None
        self._device.offer({None: "The least busy that fits", **devices})
        self._device.show(self._backend)
        self._shots_choice.show(self._shots)
        self._witness_choice.show(self._witness)

        if quote:
            self._facts.facts = list(runs.estimate_rows(quote.estimate).items())
            self._send.label = f"Send to {quote.estimate.backend}"
        # Once it is filled, as the page scrolls to it when it appears.
        self._confirm.visible = self._order_form.visible and quote is not None

        ready = "Nothing has been sent yet." if quote else ""
        self._status.text = controller.status or (
            _progress(waiting, controller.job_unreachable) if waiting else ready
        )
        self._problem.text = controller.problem
        self._cancel.visible = waiting is not None and not controller.job_unreachable
        self._cancel.disabled = controller.busy
        self._stop_waiting.visible = controller.job_unreachable
        self._results.refresh()


def _progress(run: Run, job_unreachable: bool) -> str:
    if job_unreachable:
        return f"Still looking for job {run.name}."
    if run.job is None:
        return "Finding out whether the job arrived…"
    return (
        f"Job {run.job.id} is {run.job.status} on {run.job.backend}. {run.job.message}\n"
        "You may change settings or close this tab: the result will be kept."
    )
