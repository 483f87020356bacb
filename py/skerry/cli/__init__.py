"""The `skerry` command."""

import sys
from typing import NoReturn

import typer

from skerry.cli.blur import blur
from skerry.cli.hardware import app as hardware
from skerry.cli.proxy import proxy
from skerry.cli.serve import serve
from skerry.cli.worlds import island, tartan
from skerry.errors import SkerryError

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


def main() -> None:
    """Run a command. Whatever goes wrong with its input becomes one line and a failing exit."""
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="skerry", standalone_mode=False))
    except SkerryError as error:
        _fail(str(error), 1)
    except typer.TyperException as error:
        _fail(error.format_message(), 2)
    except MemoryError:
        _fail("there is not enough memory; choose a smaller size", 1)
    except typer.Abort:
        _fail("stopped", 130)


def _fail(message: str, status: int) -> NoReturn:
    typer.echo(f"skerry: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)
