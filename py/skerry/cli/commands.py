"""The commands, gathered into one Typer app."""

from typing import Annotated

import typer

from skerry.cli.blur import blur
from skerry.cli.hardware import app as hardware
from skerry.cli.proxy import proxy
from skerry.cli.serve import serve
from skerry.cli.worlds import island, tartan

app = typer.Typer(
    help="Quantum procedural generation: islands from one qubit, tartans from a few.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"skerry {version('skerry')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """The options that come before a command."""


for command in (island, tartan, blur, serve, proxy):
    app.command()(command)
app.add_typer(hardware, name="hardware")
