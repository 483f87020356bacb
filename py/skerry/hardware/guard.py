"""Who may talk to the proxy. It spends the user's quota, and any web page can call loopback."""

from collections.abc import Collection, Mapping
from secrets import compare_digest, token_hex

from skerry.hardware.faults import Fault
from skerry.hardware.wire import MAX_BODY

LOOPBACK = ("127.0.0.1", "localhost")


def new_secret() -> str:
    return token_hex(12)


def check_caller(headers: Mapping[str, str], port: int, origins: Collection[str]) -> None:
    """Refuse a name that merely resolves to loopback, and pages that the user did not allow."""
    own = [f"{name}:{port}" for name in LOOPBACK]
    if headers.get("host", "").lower() not in own:
        raise Fault("forbidden", f"The proxy answers only at http://{own[0]}.")
    origin = headers.get("origin")
    if origin is not None and origin not in (*origins, *(f"http://{host}" for host in own)):
        raise Fault("forbidden", "This site may not use the proxy; allow it with --origin.")


def check_secret(headers: Mapping[str, str], secret: str) -> None:
    if not compare_digest(headers.get("authorization", "").encode(), f"Bearer {secret}".encode()):
        raise Fault(
            "unpaired",
            "The pairing secret is not this proxy's. It prints a new one each time it starts.",
        )


def check_size(headers: Mapping[str, str]) -> None:
    """Refuse a large body before any of it is read."""
    if "transfer-encoding" in headers:
        raise Fault("refused", "A request must state its Content-Length.")
    size = int(headers.get("content-length", 0))
    if size > MAX_BODY:
        raise Fault("too-large", f"The request has {size:,} bytes; send at most {MAX_BODY:,}.")
