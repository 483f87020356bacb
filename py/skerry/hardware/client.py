"""The page's client for the proxy's routes. The caller supplies the function that sends HTTP."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

from skerry.errors import HardwareError, short_repr
from skerry.hardware.faults import Fault
from skerry.hardware.wire import DEFAULT_PORT, Backend, Estimate, Job, Order

DEFAULT_ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}"

# (method, URL, secret, JSON body) -> the reply's body, or None if nothing answered.
Transport = Callable[[str, str, str, str | None], Awaitable[str | None]]


class Client:
    def __init__(self, address: str, secret: str, transport: Transport) -> None:
        # The secret is sent to this address, so it must be on the user's own machine.
        found = re.fullmatch(
            r"(?:http://)?((?:127\.0\.0\.1|localhost):\d{1,5})/?", address.strip().lower()
        )
        if not found:
            raise HardwareError(
                f"The proxy's address is {short_repr(address)}; give one on this computer, "
                f"such as {DEFAULT_ADDRESS}."
            )
        self.address = f"http://{found[1]}"
        self.secret = secret.strip()
        if not re.fullmatch(r"[!-~]+", self.secret):
            raise Fault("unpaired", "Paste the pairing secret that the proxy printed at its start.")
        self._transport = transport

    async def backends(self) -> list[Backend]:
        return [Backend(**each) for each in await self._request("GET", "backends")]

    async def estimate(self, order: Order) -> Estimate:
        return Estimate(**await self._request("POST", "estimate", order))

    async def submit(self, order: Order) -> Job:
        return Job(**await self._request("POST", "jobs", order))

    async def poll(self, job: str) -> Job:
        return Job(**await self._request("GET", f"jobs/{job}"))

    async def cancel(self, job: str) -> Job:
        return Job(**await self._request("DELETE", f"jobs/{job}"))

    async def _request(self, method: str, route: str, order: Order | None = None) -> Any:
        body = _as_json(order) if order else None
        text = await self._transport(method, f"{self.address}/v1/{route}", self.secret, body)
        if text is None:
            # A browser does not say whether nobody listened, or the origin was refused.
            raise Fault("absent", f"No proxy answers at {self.address}.")
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        if isinstance(reply, dict) and set(reply) == {"code", "message"}:
            raise Fault(reply["code"], reply["message"])
        if not (isinstance(reply, list) or (isinstance(reply, dict) and "backend" in reply)):
            raise Fault("absent", f"Something other than skerry's proxy answers at {self.address}.")
        return reply


def _as_json(order: Order) -> str:
    fields = asdict(order)
    for newer in ("whole_shots", "bases"):  # an older proxy refuses a key that it does not know
        if not fields["circuit"][newer]:
            del fields["circuit"][newer]
    return json.dumps(fields)
