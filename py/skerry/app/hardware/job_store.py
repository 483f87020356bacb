"""Runs in the browser's storage. Each is stored before it is sent, so a closed tab loses none."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from skerry.app import browser
from skerry.app.boot import bridge
from skerry.hardware.runs import link_naming
from skerry.hardware.wire import Job


@dataclass(frozen=True)
class Run:
    part: str
    tag: str
    source: str
    sent: float  # seconds since the epoch
    job: Job | None = None  # None until the proxy has answered

    @property
    def waiting(self) -> bool:
        return self.job is None or self.job.waiting

    @property
    def result(self) -> Job | None:
        """The job once it is done, with a link that names this run's part whatever its tab."""
        if self.job is None or self.job.status != "done":
            return None
        return replace(self.job, link=link_naming(self.part, self.job.link))

    @property
    def name(self) -> str:
        return self.job.id if self.job else self.tag


async def load(part: str) -> list[Run]:
    """The runs of a part, newest first."""
    runs = []
    with suppress(bridge.BrowserError):  # storage is switched off, which `keep` reports
        for text in await browser.use("hardware.js", "kept", f"run:{part}:"):
            with suppress(ValueError, TypeError, KeyError):  # skip what another version stored
                fields = json.loads(text)
                runs.append(Run(**fields | {"job": fields["job"] and Job(**fields["job"])}))
    return sorted(runs, key=lambda run: -run.sent)


async def keep(run: Run) -> bool:
    """Store a run, and say whether the browser allowed it."""
    return await store(f"run:{run.part}:{run.tag}", asdict(run))


async def forget(run: Run) -> None:
    await store(f"run:{run.part}:{run.tag}", None)


async def last_seen(part: str) -> str:
    """The tag of the newest result that the user has opened, or put off until later."""
    with suppress(bridge.BrowserError):
        return str(await browser.recall(f"seen:{part}") or "")
    return ""


async def mark_seen(run: Run) -> None:
    await store(f"seen:{run.part}", run.tag)


async def store(key: str, value: object) -> bool:
    try:
        await browser.remember(key, value)
    except bridge.BrowserError:
        return False
    return True
