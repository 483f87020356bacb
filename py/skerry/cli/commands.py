"""The commands, gathered into one Typer app."""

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
for command in (island, tartan, blur, serve, proxy):
    app.command()(command)
app.add_typer(hardware, name="hardware")
