"""Options that commands share, and those that are made from the recipe's settings."""

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import typer

from skerry.errors import PictureError
from skerry.export import FORMATS
from skerry.export.files import as_path
from skerry.export.png import link_in
from skerry.link import read as read_link
from skerry.recipe import DEFAULTS, SETTINGS, Recipe

Command = TypeVar("Command", bound=Callable[..., None])

Link: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--link",
        metavar="URL|PNG",
        help="Start from a link, or from a PNG that skerry exported. Other options change it.",
    ),
]
Output: TypeAlias = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        parser=as_path,
        help="The file to write. In a folder, it is named by its seed.",
    ),
]
Format: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)}. By default the file's ending decides.",
    ),
]
Json: TypeAlias = Annotated[
    bool, typer.Option("--json", help="Print the link, fingerprint and files as JSON.")
]


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command an option for each of these settings. It takes them as `**settings`."""

    def add_options(command: Command) -> Command:
        signature = inspect.signature(command)
        *own, _settings = signature.parameters.values()
        vars(command)["__signature__"] = signature.replace(parameters=[*own, *map(_option, names)])
        return command

    return add_options


def recipe_from(link: str | None, settings: Mapping[str, Any]) -> Recipe:
    """The linked recipe, or else the default one, changed by the options that were given."""
    given = {name: value for name, value in settings.items() if value is not None}
    return replace(Recipe() if link is None else _linked(link), **given)


def _linked(link: str) -> Recipe:
    named_as_png = link.lower().endswith(".png") and "=" not in link.rpartition("#")[2]
    if named_as_png or os.path.isfile(link):  # noqa: PTH113 (Path raises on a long link)
        link = link_in(read_file(Path(link)), link)
    recipe = Recipe.from_link(link)
    if not read_link(link):
        typer.echo("The link sets nothing. Put it in quotes: a shell ends it at an &.", err=True)
    return recipe


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PictureError(f"cannot read {path}: {error.strerror}") from None


def _option(name: str) -> inspect.Parameter:
    setting = SETTINGS[name]
    allowed = "" if setting.kind == "text" else f"{setting.allowed}; "
    option = typer.Option(
        f"--{name.replace('_', '-')}",
        metavar="NUMBER" if setting.kind == "whole" else setting.kind.upper(),
        help=f"{setting.help}  [{allowed}default: {setting.written(DEFAULTS[name]) or 'none'}]",
    )
    annotation = Annotated[str | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
