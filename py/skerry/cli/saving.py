"""Where a command's world goes, and what the user is told about it."""

import json
from pathlib import Path
from typing import NamedTuple

import typer

from skerry.errors import ExportError
from skerry.export import FORMATS, format_for, known_format, safe_name, save
from skerry.export.files import check_target
from skerry.recipe import Recipe
from skerry.world import World


class Target(NamedTuple):
    path: Path
    format: str


class Saved(NamedTuple):
    """What `--json` prints."""

    link: str
    fingerprint: str
    source: str
    files: list[str]
    notes: list[str]


def target_for(recipe: Recipe, output: Path | None, format: str | None) -> Target:
    """The file to write, checked before any slow work."""
    format = format and known_format(format)
    if output is None or _is_folder(output):
        kind = "tartan" if recipe.mode == "tartan" else "island"
        name = f"{kind}-{safe_name(recipe.seed)}{FORMATS[format or 'picture'].ending}"
        output = (output or Path()) / name
    check_target(output)
    return Target(output, format or format_for(output))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError as error:
        raise ExportError(f"cannot write {path}: {error.strerror}") from None


def write(world: World, target: Target) -> Saved:
    result = save(world, *target)
    files = [str(target.path.with_name(name)) for name in result.files]
    return Saved(world.recipe.to_link(), world.fingerprint, world.source, files, result.notes)


def report(saved: Saved, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(saved._asdict()))
        return
    typer.echo(f"Wrote {', '.join(saved.files)}")
    for note in saved.notes:
        typer.echo(note)
    typer.echo(f"Fingerprint: {saved.fingerprint} ({saved.source})\nLink: {saved.link}")


def report_batch(batch: list[Saved], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps([saved._asdict() for saved in batch]))
        return
    for saved in batch:
        typer.echo(f"{saved.files[0]}  {saved.fingerprint}  {saved.link}")
    for note in batch[0].notes:
        typer.echo(note)
