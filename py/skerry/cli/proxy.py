"""`skerry proxy`: let the page reach a device, while the key stays in this process."""

import re
import socket
from pathlib import Path
from typing import Annotated

import typer

from skerry.cli.hardware import Fake, Instance, MaxSeconds, provider
from skerry.cli.serve import PublicUrl
from skerry.errors import BuildError, HardwareError, short_repr
from skerry.hardware import require
from skerry.hardware.guard import new_secret
from skerry.hardware.wire import DEFAULT_PORT, DEFAULT_SECONDS

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def proxy(
    fake: Fake = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = DEFAULT_PORT,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site hosted elsewhere that may use it. Repeatable."),
    ] = None,
    site: Annotated[bool, typer.Option(help="Serve the page too.")] = True,
    instance: Instance = None,
    max_seconds: MaxSeconds = DEFAULT_SECONDS,
    public_url: PublicUrl = None,
) -> None:
    """Start the proxy behind the page's "Run on hardware"."""
    from skerry.bundle.public_url import checked_public_url

    public_url = checked_public_url(public_url)
    origins = [_origin_of(url) for url in origin or []]
    require("fastapi", "uvicorn")
    import uvicorn

    from skerry.hardware.proxy import create_app

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise HardwareError(f"cannot use port {port} ({error}); choose another --port") from None
    with listener:
        port, secret = listener.getsockname()[1], new_secret()
        devices = provider(fake, instance, max_seconds)
        folder = _site(public_url) if site else None
        app = create_app(devices, secret, port, origins, folder)
        account = f"IBM Quantum, {f'instance {instance}' if instance else 'free plan only'}"
        typer.echo(f"Devices: {'one simulated device' if fake else account}")
        typer.echo(f"Address: http://127.0.0.1:{port}")
        typer.echo(f"Pairing secret: {secret}")
        where = "Open the address" if folder else "Open the page"
        typer.echo(
            f'{where}, unfold "Run on hardware" and paste the secret. Ctrl-C stops the proxy.'
        )
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _origin_of(url: str) -> str:
    """A site's address as a browser names it: no path, and no default port."""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+(?::\d+)?)([/?#].*)?", url.strip().lower())
    if not found:
        raise HardwareError(f"origin is {short_repr(url)}; give one such as https://you.github.io")
    return f"{found[1]}://{found[2].removesuffix(DEFAULT_PORTS[found[1]])}"


def _site(public_url: str | None) -> Path | None:
    from skerry.bundle import cached_site

    typer.echo("Preparing the page; the first time takes a minute or two.", err=True)
    try:
        return cached_site(public_url)
    except BuildError as error:
        typer.echo(f"Going on without the page: {error}", err=True)
        return None
