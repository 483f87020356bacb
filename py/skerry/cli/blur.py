"""`skerry blur`: quantum blur for a photo, as a still or an animation."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from skerry.cli.progress import with_progress
from skerry.errors import PictureError
from skerry.export.files import as_path, check_target, write_files
from skerry.photo.blur import blur_photo
from skerry.photo.reading import read_photo
from skerry.photo.shrinking import shrink
from skerry.photo.writing import check_output, encode_animation, encode_photo
from skerry.recipe import SETTINGS, Recipe

DEFAULT_FRAMES = 24
MAX_FRAMES = 120
ANIMATION_SIDE = 1024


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
    frames: Annotated[
        int | None,
        typer.Option(help="Animate from --start to --angle in this many frames.", metavar="N"),
    ] = None,
    start: Annotated[
        str | None, typer.Option(help="An animation's first angle.", show_default="0")
    ] = None,
) -> None:
    """Blur a photo with a quantum circuit for each colour channel."""
    first = float(SETTINGS["photo_angle"].checked("start", start or 0))
    last = float(SETTINGS["photo_angle"].checked("angle", angle))
    axis = str(SETTINGS["photo_axis"].checked("axis", axis))
    spread = float(SETTINGS["photo_scale"].checked("scale", scale))
    if frames is None and (start is not None or output.suffix.lower() == ".gif"):
        frames = DEFAULT_FRAMES
    if frames is not None and not 2 <= frames <= MAX_FRAMES:
        raise PictureError(f"frames is {frames}; choose 2 to {MAX_FRAMES}")
    check_target(output)
    source = read_photo(photo)
    notes = [*source.notes, *check_output(output, source, animated=frames is not None)]

    if frames is None:
        blurred = replace(source, pixels=blur_photo(source.pixels, last, axis, spread))
        link = Recipe(mode="picture", photo_angle=last, photo_axis=axis, photo_scale=spread)
        data = encode_photo(blurred, output, link.to_link())
    else:
        small = shrink(source.pixels, ANIMATION_SIDE)
        if small.shape != source.pixels.shape:
            size = f"{small.shape[1]}×{small.shape[0]}"
            notes.append(f"Reduced to {size}: an animation has sides of up to {ANIMATION_SIDE}.")
        angles = with_progress(np.linspace(first, last, frames), "Blurring", frames)
        pictures = (blur_photo(small, turn, axis, spread) for turn in angles)
        data = encode_animation(pictures, output, source)
    write_files({output: data})
    for line in [f"Wrote {output}", *notes]:
        typer.echo(line)
