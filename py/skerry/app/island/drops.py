"""What a file that is dropped on the Island tab is: a heightmap, a drawing or an export."""

from contextlib import suppress
from functools import partial
from pathlib import PurePath

import png

from skerry.app.drop_question import DropQuestion, Use
from skerry.app.island.heightmap import use_heightmap
from skerry.app.kit import Fold
from skerry.app.reopening import carries_link, reopen
from skerry.app.state import State
from skerry.photo.headers import is_common_picture

HEIGHTMAP, DRAWING, EXPORT = "A heightmap", "A drawing", "An export"


def take_drops(state: State, trace: Use, heightmap_fold: Fold) -> DropQuestion:
    """Handle the tab's drops. The result goes in its layout."""
    question = DropQuestion(state)
    uses: dict[str, Use] = {
        HEIGHTMAP: partial(use_heightmap, state),
        DRAWING: trace,
        EXPORT: partial(reopen, state),
    }

    def take(name: str, data: bytes) -> None:
        likely = meanings(name, data, heightmap_fold.opened and heightmap_fold.visible)
        question.settle(name, data, {label: uses[label] for label in likely})

    state.drop_handlers["island"] = take
    return question


def meanings(name: str, data: bytes, is_heightmap_open: bool) -> list[str]:
    """What the user may mean by dropping this file."""
    grey_bits = _grey_bits(data)
    if carries_link(data):
        return [HEIGHTMAP if is_heightmap_open and grey_bits == 16 else EXPORT]
    if not is_common_picture(data):
        is_damaged_export = PurePath(name).suffix.lower() in (".zip", ".glb", ".txt", ".tmj")
        return [HEIGHTMAP if is_heightmap_open and not is_damaged_export else EXPORT]
    if is_heightmap_open:
        return [HEIGHTMAP] if grey_bits else [HEIGHTMAP, DRAWING]
    return [HEIGHTMAP, DRAWING] if grey_bits == 16 else [DRAWING]


def _grey_bits(data: bytes) -> int:
    """The depth of a grey PNG, and 0 for any other file."""
    with suppress(png.Error, EOFError):
        reader = png.Reader(bytes=data)
        reader.preamble()
        return int(reader.bitdepth) if reader.greyscale else 0
    return 0
