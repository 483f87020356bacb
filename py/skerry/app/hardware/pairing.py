"""Which proxy the page talks to. Only typing changes that: it is never read from a link."""

from contextlib import suppress
from functools import partial

import param

from skerry.app import browser
from skerry.app.boot.bridge import BrowserError
from skerry.app.hardware import job_store
from skerry.app.state import State
from skerry.hardware.client import DEFAULT_ADDRESS, Client
from skerry.hardware.faults import Fault
from skerry.hardware.wire import Backend


class Pairing(param.Parameterized):
    address: str = param.String(DEFAULT_ADDRESS)  # type: ignore[assignment]
    secret: str = param.String()  # type: ignore[assignment]
    site: str = param.String(DEFAULT_ADDRESS)  # type: ignore[assignment]
    # Empty unless the proxy was answering when last asked.
    backends: list[Backend] = param.List()  # type: ignore[assignment]

    client: Client | None = None
    source = ""  # of the devices that the proxy last offered

    async def restore(self) -> None:
        """Connect with the stored address and secret, if there are any."""
        if self.client:
            return
        self.site = await browser.use("hardware.js", "origin")
        if await browser.use("hardware.js", "servedByProxy"):
            self.address = self.site
        with suppress(BrowserError):
            if kept := await browser.recall("proxy"):
                self.address, self.secret = kept
        if self.secret:
            await self.connect()

    async def connect(self) -> None:
        transport = partial(browser.use, "hardware.js", "callProxy")
        self.client = client = Client(self.address, self.secret, transport)
        self.address = client.address
        await job_store.store("proxy", [client.address, client.secret])
        await self._list_devices(client)

    async def recover(self) -> None:
        """List the devices again, when a proxy that was unreachable has just answered."""
        if self.client and not self.backends:
            with suppress(Fault):  # the next answer tries again
                await self._list_devices(self.client)

    async def _list_devices(self, client: Client) -> None:
        backends = await client.backends()
        self.source = backends[0].source if backends else self.source
        self.backends = backends


def pairing_of(state: State) -> Pairing:
    """The pairing that the Island and Tartan tabs share."""
    return state.cache.get("pairing", (), Pairing)
