"""What the Picture tab works on: the photo, a second picture and a mask."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import param

from skerry.app.jobs import work_through
from skerry.app.picture.photo import MAX_SIDE, OpenedPhoto
from skerry.photo.blur import Effect, blur_in_pieces
from skerry.photo.fitting import Crop, fit
from skerry.photo.masking import blend
from skerry.photo.painting import Mask
from skerry.photo.pixels import Pixels, Size, size_of
from skerry.photo.shrinking import shrink_in_pieces
from skerry.pieces import Pieces, between
from skerry.recipe import Recipe

# The longer side of each preview in turn: the first keeps up with a slider, the last is sharp.
PREVIEW_SIDES = (256, 512, 1024)
SHARPEST = PREVIEW_SIDES[-1]

Copies = dict[int, Pixels]  # a picture, by the side that it was reduced to fit


@dataclass(frozen=True, eq=False)
class Pictures:
    """The photo and any second picture, each whole and at the previews' sizes."""

    photo: OpenedPhoto
    copies: Copies
    second: OpenedPhoto | None = None  # as it was opened, to be fitted again to the next photo
    second_copies: Copies | None = None

    @property
    def size(self) -> Size:
        return size_of(self.photo.largest)

    def effect_in(self, recipe: Recipe) -> Effect:
        mix = recipe.photo_mix if self.second else 0
        return Effect(recipe.photo_angle, recipe.photo_axis, recipe.photo_scale, mix)

    def blurred(self, effect: Effect, longest: int) -> Pieces[Pixels]:
        photo = yield from between(0, 0, _reduced(self.copies, longest))
        second = None
        if self.second_copies:
            second = yield from between(0, 0, _reduced(self.second_copies, longest))
        return (yield from blur_in_pieces(photo, effect, second, self.photo.halvings(longest)))

    def masked(self, blurred: Pixels, mask: Mask | None, longest: int) -> Pieces[Pixels]:
        if mask is None:
            return blurred
        photo = yield from between(0, 0, _reduced(self.copies, longest))
        shares = yield from between(0, 0.5, self.mask_pixels(mask, longest))
        return (yield from between(0.5, 1, blend(photo, blurred, shares)))

    def mask_pixels(self, mask: Mask, longest: int) -> Pieces[Pixels]:
        if longest <= SHARPEST:
            return shrink_in_pieces(mask.small, longest)
        return mask.within(Crop(0, 0, *self.size), self.size, self.photo.size_within(longest))


def with_previews(pixels: Pixels) -> Pieces[Copies]:
    copies = {MAX_SIDE: pixels}
    for side in reversed(PREVIEW_SIDES):
        is_first = side == SHARPEST  # and so nearly all of the work
        pixels = copies[side] = yield from between(not is_first, 1, shrink_in_pieces(pixels, side))
    return copies


def with_second(pictures: Pictures, second: OpenedPhoto | None) -> Pieces[Pictures]:
    if second is None:
        return Pictures(pictures.photo, pictures.copies)
    fitted = yield from between(0, 0.7, fit(second.largest, pictures.size))
    copies = yield from between(0.7, 1, with_previews(fitted))
    return Pictures(pictures.photo, pictures.copies, second, copies)


def _reduced(copies: Copies, longest: int) -> Pieces[Pixels]:
    return shrink_in_pieces(copies.get(longest, copies[MAX_SIDE]), longest)


class PhotoSet(param.Parameterized):
    """Its values are replaced and never changed, so a job may keep those that it started with."""

    pictures: Pictures = param.Parameter()  # type: ignore[assignment]
    mask: Mask | None = param.Parameter(None)  # type: ignore[assignment]

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures=pictures)
        self.opening = asyncio.Lock()  # a file is fitted to the photo that was asked for before it
        self._blurring = asyncio.Lock()  # two large blurs at once could use up the memory
        self._last_blur: dict[tuple[Pictures, Effect, int], Pixels] = {}
        self.param.watch(lambda _: self._last_blur.clear(), "pictures")

    def known_blur(self, pictures: Pictures, effect: Effect, longest: int) -> Pixels | None:
        return self._last_blur.get((pictures, effect, pictures.photo.halvings(longest)))

    async def large_blur(
        self, pictures: Pictures, effect: Effect, longest: int, move: Callable[[float], None]
    ) -> Pixels:
        """The newest one is kept, so that zooming in and downloading share it."""
        async with self._blurring:
            if (blurred := self.known_blur(pictures, effect, longest)) is None:
                self._last_blur.clear()
                blurred = await work_through(pictures.blurred(effect, longest), move)
                self._last_blur[pictures, effect, pictures.photo.halvings(longest)] = blurred
            return blurred
