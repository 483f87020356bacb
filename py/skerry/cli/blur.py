"""`skerry blur`: quantum blur for a photo, as a still or an animation."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from skerry.cli.progress import with_progress, work_under_bar
from skerry.errors import PictureError
from skerry.files.disk import as_path, check_not_given, check_target, write_files
from skerry.photo.animation import ANIMATION_SIDE, DEFAULT_FRAMES, MAX_FRAMES, sweep
from skerry.photo.blur import Effect, blur_in_pieces
from skerry.photo.fitting import fit, fitting_notes
from skerry.photo.masking import as_mask, blend
from skerry.photo.pixels import Pixels, Size, colours_in, size_of, size_text
from skerry.photo.reading import Photo, read_photo
from skerry.photo.shrinking import shrink
from skerry.photo.writing import check_output, encode_animation, encode_photo
from skerry.pieces import Pieces, between, finish
from skerry.recipe import SETTINGS, Recipe
from skerry.settings import DEFAULTS


def blur(
    photo: Annotated[Path, typer.Argument(metavar="IN", help="A picture, in any common format.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            parser=as_path,
            help="A .png, .jpg or .webp file; .gif animates.",
        ),
    ],
    angle: Annotated[
        str, typer.Option(help="How far every qubit turns, as pi/8, 22.5° or 0.39.")
    ] = "pi/8",
    axis: Annotated[str, typer.Option(help=SETTINGS["photo_axis"].help)] = "x",
    scale: Annotated[str, typer.Option(help=SETTINGS["photo_scale"].help, metavar="NUMBER")] = "0",
    mask: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A picture: black keeps the photo, white takes the blur, and grey blends.",
        ),
    ] = None,
    other: Annotated[
        Path | None,
        typer.Option("--with", metavar="OTHER", help="A second picture, on one more qubit."),
    ] = None,
    mix: Annotated[
        str | None,
        typer.Option(
            help="From the photo, 0, to the second picture, 1. An animation runs from 0 to this.",
            metavar="NUMBER",
            show_default="0.5, or 1 if animated",
        ),
    ] = None,
    frames: Annotated[
        int | None,
        typer.Option(help="Animate the angle, or the mix, in this many frames.", metavar="N"),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(help="An animation's first angle.", show_default="0, or --angle in a mix"),
    ] = None,
) -> None:
    """Blur a photo with a quantum circuit for each colour channel."""
    if frames is None and (start is not None or output.suffix.lower() == ".gif"):
        frames = DEFAULT_FRAMES
    if frames is not None and not 2 <= frames <= MAX_FRAMES:
        raise PictureError(f"frames is {frames}; choose 2 to {MAX_FRAMES}")
    if mix is not None and other is None:
        raise PictureError("--mix needs a second picture; name one with --with")
    usual_mix = 1 if frames else DEFAULTS["photo_mix"]
    last = Effect(
        float(SETTINGS["photo_angle"].checked("angle", angle)),
        str(SETTINGS["photo_axis"].checked("axis", axis)),
        float(SETTINGS["photo_scale"].checked("scale", scale)),
        float(SETTINGS["photo_mix"].checked("mix", usual_mix if mix is None else mix)),
    )
    first_angle = SETTINGS["photo_angle"].checked("start", start or (last.angle if other else 0))
    check_target(output)
    for given in filter(None, (mask, other)):
        check_not_given(output, given)

    source = read_photo(photo)
    size, notes = size_of(source.pixels), list(source.notes)
    second = _read_second(other, source, notes) if other else None
    shares = _read_mask(mask, size, notes) if mask else None
    if second is not None and colours_in(second) > colours_in(source.pixels):
        source = replace(source, profile=None)  # a grey profile cannot describe colours
    for pixels in source.pixels, *([] if second is None else [second]):
        notes += check_output(output, replace(source, pixels=pixels), animated=bool(frames))

    if frames is None:
        blurred = work_under_bar(_masked_blur(source.pixels, second, shares, last), "Blurring")
        settings = {f"photo_{name}": value for name, value in last._asdict().items()}
        link = replace(Recipe(mode="picture"), **settings).to_link()
        data = encode_photo(replace(source, pixels=blurred), output, link)
    else:
        small = shrink(source.pixels, ANIMATION_SIDE)
        second, shares = (p if p is None else shrink(p, ANIMATION_SIDE) for p in (second, shares))
        if size_of(small) != size:
            limit = f"an animation has sides of up to {ANIMATION_SIDE}"
            notes.append(f"Reduced to {size_text(size_of(small))}: {limit}.")
        effects = sweep(last._replace(angle=float(first_angle), mix=0), last, frames)
        pictures = (
            finish(_masked_blur(small, second, shares, effect))
            for effect in with_progress(effects, "Blurring", frames)
        )
        data = encode_animation(pictures, output, source)
    write_files({output: data})
    for line in [f"Wrote {output}", *dict.fromkeys(notes)]:
        typer.echo(line)


def _read_second(path: Path, source: Photo, notes: list[str]) -> Pixels:
    second, size = read_photo(path), size_of(source.pixels)
    notes += [*second.notes, *fitting_notes(str(path), size_of(second.pixels), size)]
    if second.colour_space != source.colour_space:
        notes.append(f"{path} has another colour profile than the photo, so it may look different.")
    return work_under_bar(fit(second.pixels, size), "Fitting")


def _read_mask(path: Path, size: Size, notes: list[str]) -> Pixels:
    picture = read_photo(path)
    mask, how_read = finish(as_mask(str(path), picture.pixels))
    notes += [*picture.notes, *how_read, *fitting_notes(str(path), size_of(mask), size)]
    return work_under_bar(fit(mask, size), "Fitting")


def _masked_blur(
    photo: Pixels, second: Pixels | None, mask: Pixels | None, effect: Effect
) -> Pieces[Pixels]:
    blurred = yield from between(0, 0.95, blur_in_pieces(photo, effect, second))
    return blurred if mask is None else (yield from between(0.95, 1, blend(photo, blurred, mask)))
