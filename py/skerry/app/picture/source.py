"""The photo on the tab. The browser decodes its file, at whichever size is needed."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skerry.app import browser
from skerry.app.boot.bridge import BrowserError
from skerry.app.picture.sample import HEIGHT, WIDTH, sample
from skerry.errors import PictureError
from skerry.photo.blur import Pixels, check_size
from skerry.photo.shrinking import halvings, shrink

# The longer side of each preview in turn: the first keeps up with a slider, the last is sharp.
PREVIEW_SIDES = (256, 512, 1024)


@dataclass(frozen=True)
class Source:
    name: str
    size: tuple[int, int]  # width and height
    previews: dict[int, Pixels]  # by how often the photo was halved, smallest first
    file: bytes = b""

    @classmethod
    def sample(cls) -> Self:
        return cls("dusk", (WIDTH, HEIGHT), _previews(sample(), WIDTH))

    @classmethod
    async def opened(cls, name: str, file: bytes) -> Self:
        try:
            width, height = await browser.use("photo.js", "measure", file)
            check_size(name, width, height)
            sharpest = await _decode(file, fitted((width, height), PREVIEW_SIDES[-1]))
        except BrowserError as error:
            raise PictureError(
                f"{name} is damaged, or is not a JPEG, PNG or WebP picture; save it as one of those"
            ) from error
        return cls(name, (width, height), _previews(sharpest, max(width, height)), file)

    async def pixels(self, longest: int) -> Pixels:
        """The photo, halved until neither side exceeds `longest`."""
        ready = self.previews.get(halvings(max(self.size), longest))
        return await _decode(self.file, fitted(self.size, longest)) if ready is None else ready


def fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    """
    >>> fitted((4032, 3023), 2048)
    (2016, 1512)
    """
    step = 2 ** halvings(max(size), longest)
    return -(-size[0] // step), -(-size[1] // step)


def _previews(sharpest: Pixels, full_side: int) -> dict[int, Pixels]:
    return {halvings(full_side, side): shrink(sharpest, side) for side in PREVIEW_SIDES}


async def _decode(file: bytes, size: tuple[int, int]) -> Pixels:
    data = await browser.use("photo.js", "decode", file, *size)
    pixels = np.frombuffer(data, np.uint8).reshape(size[1], size[0], 4)
    return pixels[..., :3] if pixels[..., 3].min() == 255 else pixels
