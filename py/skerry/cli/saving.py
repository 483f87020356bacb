"""Where a command's world goes, and what the user is told about it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from skerry.errors import ExportError
from skerry.export import FORMATS, export, format_for, known_format
from skerry.export.engines import is_place_note
from skerry.files.disk import check_not_given, check_target, write_files
from skerry.files.names import world_name
from skerry.files.replacing import replacement_notes
from skerry.files.stamps import Stamp
from skerry.generators import family_of
from skerry.ground.record import Ground
from skerry.pieces import finish
from skerry.places.pin_checks import pin_notes
from skerry.places.rename_checks import unused_renames
from skerry.portable.fingerprint import fingerprint
from skerry.recipe import Recipe
from skerry.window import Window
from skerry.world import World, window_of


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
    replaced: Sequence[str] = ()  # notes too, but a batch prints these for every world

    def as_json(self) -> dict[str, object]:
        printed = self._asdict()
        printed["notes"] = [*self.notes, *printed.pop("replaced")]
        return printed


def target_for(recipe: Recipe, output: Path | None, format: str | None) -> Target:
    """The file to write, checked before any slow work."""
    format = format and known_format(format)
    if output is None or _is_folder(output):
        kind = family_of(recipe).command
        name = f"{kind}-{world_name(recipe)}{FORMATS[format or 'picture'].ending}"
        output = (output or Path()) / name
    check_target(output)
    return Target(output, format or format_for(output))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError as error:
        raise ExportError(f"cannot write {path}: {error.strerror}") from None


def protect(given: Path, targets: Sequence[Target]) -> None:
    """Refuse targets of one format if they or their companions would replace the `given` file."""
    # Exporting a tiny world without a name leaves just what each companion adds to the stem.
    _, *roles = export(
        Window.of(Recipe(), Ground(np.zeros((16, 16))), 0), targets[0].format, ""
    ).files
    for path, _format in targets:
        for file in [path, *(path.with_name(path.stem + role) for role in roles)]:
            check_not_given(file, given)


def write(world: World, target: Target) -> Saved:
    return write_window(window_of(world), world.source, target)


def write_window(window: Window, source: str, target: Target) -> Saved:
    result = export(window, target.format, target.path.name)
    files = {target.path.with_name(name): data for name, data in result.files.items()}
    stamp = Stamp(window.recipe.to_link(), fingerprint(window.heights))
    replaced = replacement_notes(files, stamp)
    unused = [*finish(unused_renames(window)).values(), *finish(pin_notes(window)).values()]
    write_files(files)
    return Saved(*stamp, source, list(map(str, files)), result.notes, [*replaced, *unused])


def report(saved: Saved, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(saved.as_json()))
        return
    typer.echo(f"Wrote {', '.join(saved.files)}")
    for note in [*saved.notes, *saved.replaced]:
        typer.echo(note)
    typer.echo(f"Fingerprint: {saved.fingerprint} ({saved.source})\nLink: {saved.link}")


def report_batch(batch: list[Saved], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps([saved.as_json() for saved in batch]))
        return
    for saved in batch:
        typer.echo(f"{saved.files[0]}  {saved.fingerprint}  {saved.link}")
        for note in filter(is_place_note, saved.notes):
            typer.echo(f"  {note}")
    shared = [note for note in batch[0].notes if not is_place_note(note)]
    for note in dict.fromkeys([*shared, *(note for saved in batch for note in saved.replaced)]):
        typer.echo(note)
