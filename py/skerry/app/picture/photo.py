"""A photo that the user opened. The browser decodes its file, and it is turned and reduced here."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from skerry.app import browser
from skerry.app.boot.bridge import BrowserError
from skerry.app.jobs import work_through
from skerry.app.picture.sample import HEIGHT, WIDTH, sample
from skerry.errors import PictureError
from skerry.photo import headers
from skerry.photo.pixels import Pixels, Size, check_size, fill_rows
from skerry.photo.shrinking import area_means, halvings, shrink

MAX_SIDE = 4096  # 24 qubits a colour
STRIP_ROWS = 256


@dataclass(frozen=True)
class OpenedPhoto:
    name: str
    size: Size  # of the file's picture, upright
    largest: Pixels  # that picture, reduced if a side exceeds MAX_SIDE
    is_sample: bool = False
    is_animated: bool = False

    @classmethod
    def sample(cls) -> Self:
        return cls("dusk", (WIDTH, HEIGHT), sample(), is_sample=True)

    @classmethod
    async def opened(
        cls, name: str, file: bytes, on_progress: Callable[[float], object] = lambda share: None
    ) -> Self:
        file, orientation = headers.take_orientation(file)
        try:
            drawn = await browser.use("photo.js", "drawSvg", file) if headers.is_svg(file) else file
            width, height = await browser.use("photo.js", "measure", drawn)
            check_size(name, width, height)
            decoded = await _decode(drawn, width, height, on_progress)
        except BrowserError as error:
            if headers.is_common_picture(file):
                raise PictureError(f"{name} is damaged or cut short; save it again") from error
            raise PictureError(
                f"{name} is not a picture that this browser reads; save it as a JPEG or PNG. "
                "The command skerry blur reads TIFF and more."
            ) from error
        size = (height, width) if orientation >= 5 else (width, height)
        pixels = headers.oriented(decoded, orientation)
        return cls(name, size, pixels, is_animated=headers.is_animated(file))

    def pixels(self, longest: int) -> Pixels:
        """The photo, halved until neither side exceeds `longest`."""
        return shrink(self.largest, longest)

    def halvings(self, longest: int) -> int:
        return halvings(max(self.largest.shape[:2]), longest)

    def size_within(self, longest: int) -> Size:
        """The size that `pixels` gives."""
        height, width = (-(-side // 2 ** self.halvings(longest)) for side in self.largest.shape[:2])
        return width, height


async def _decode(
    file: bytes, width: int, height: int, on_progress: Callable[[float], object]
) -> Pixels:
    """Strip by strip, so that only the reduced photo is ever whole in Python's memory."""
    share = min(1, MAX_SIDE / max(width, height))
    across, down = (
        np.linspace(0, side, max(1, round(side * share)) + 1) for side in (width, height)
    )
    pixels = np.empty((len(down) - 1, len(across) - 1, 4), np.uint8)
    number, is_opaque = await browser.use("photo.js", "open", file), True
    try:
        for first in range(0, len(pixels), STRIP_ROWS):
            edges = down[first : first + STRIP_ROWS + 1]
            top, bottom = math.floor(edges[0]), math.ceil(edges[-1])
            data = await browser.use("photo.js", "rows", number, top, bottom - top)
            strip: Pixels = np.frombuffer(data, np.uint8).reshape(-1, width, 4)
            strip = area_means(strip, edges - top, across) if share < 1 else strip
            pixels[first : first + STRIP_ROWS] = strip
            is_opaque = is_opaque and strip[..., 3].min() == 255
            on_progress(first / len(pixels))
    finally:
        await browser.use("photo.js", "close", number)
    if not is_opaque:
        return pixels
    colours = np.empty_like(pixels[..., :3])
    return await work_through(fill_rows(colours, lambda rows: pixels[rows, :, :3]))
