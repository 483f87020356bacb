"""`skerry serve`: the page, on this machine."""

import time
import webbrowser
from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from skerry.errors import BuildError

# Always the same if it can be, so that links to this machine keep working.
USUAL_PORT = 7537

PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="SKERRY_PUBLIC_URL",
        help="Where others can open the page. Copied links lead there.",
    ),
]


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {USUAL_PORT}, or else any free one."),
    ] = None,
    open_browser: Annotated[
        bool, typer.Option("--open/--no-open", help="Show the page in your browser.")
    ] = True,
    public_url: PublicUrl = None,
) -> None:
    """Open the page in your browser. The first use builds it, which needs Node 20 or later."""
    from skerry.bundle import cached_site
    from skerry.bundle.server import serving

    typer.echo("Preparing the page; the first time takes a minute or two.", err=True)
    site = cached_site(public_url)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            address = stack.enter_context(serving(site, USUAL_PORT if port is None else port))
        except BuildError:
            if port is not None:
                raise
            address = stack.enter_context(serving(site))
        typer.echo(f"skerry is at {address} (Ctrl-C stops it)")
        if open_browser:
            webbrowser.open(address)
        while True:
            time.sleep(3600)
