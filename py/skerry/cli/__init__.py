"""The `skerry` command."""

import io
import sys
from typing import NoReturn

from skerry.errors import SkerryError


def main() -> None:
    """Run a command. Whatever goes wrong with its input becomes one line and a failing exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a seed's letters
    try:
        _run(sys.argv[1:] or ["--help"])
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    # Imported here, since loading takes long enough for Ctrl-C to fall within it.
    import typer

    from skerry.cli.commands import app

    try:
        sys.exit(app(arguments, prog_name="skerry", standalone_mode=False))
    except (SkerryError, OSError) as error:
        _fail(str(error), 1)
    except typer.TyperException as error:
        _fail(error.format_message(), 2)
    except MemoryError:
        _fail("there is not enough memory; choose a smaller size", 1)
    except typer.Abort:
        _fail("stopped", 130)


def _fail(message: str, status: int) -> NoReturn:
    print(f"skerry: {' '.join(message.splitlines())}", file=sys.stderr)
    sys.exit(status)
