"""What `--link` was given: a link, or a file that holds one."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from skerry.errors import LinkError
from skerry.files.disk import read_file
from skerry.files.stamps import Stamp, instructions_for, stamp_in
from skerry.generation import generate
from skerry.ground.elevations import Base
from skerry.library import matching
from skerry.recipe import Recipe

_FILE_NAME = re.compile(r"(?!\w+://)[^=%]*\.\w{2,6}")


class GivenLink(NamedTuple):
    stamp: Stamp
    files: tuple[Path, ...] = ()  # that it was read from
    data: bytes = b""


def given_link(text: str) -> GivenLink:
    if not (_FILE_NAME.fullmatch(text) or os.path.isfile(text)):  # noqa: PTH113 (Path raises on a long link)
        return GivenLink(Stamp(text))
    files = [Path(text)]
    if (beside := instructions_for(text)) and files[0].with_name(beside).is_file():
        files.append(files[0].with_name(beside))
    data = read_file(files[-1])
    return GivenLink(stamp_in(data, str(files[-1])), tuple(files), data)


def heightmap_notes(given: GivenLink, recipe: Recipe, base: Base | None) -> list[str]:
    """Check that `recipe` and `base` start from the world in the given file."""
    linked = Recipe.from_link(given.stamp.link)
    if not (given.files and all(map(matching.may_need_heightmap, (linked, recipe)))):
        return []
    if matching.shows(given.data, given.stamp, generate(linked, base)):
        return []
    name = str(given.files[0])
    if base is not None:
        return [matching.wrong_heightmap(name, given.stamp, "this heightmap")]
    needed = f"{matching.heightmap_needed(name, given.stamp)}; give it as --base"
    if given.stamp.fingerprint:
        raise LinkError(f'{needed}, or for the settings alone use --link "{linked.to_link()}"')
    return [f"{needed}."]
