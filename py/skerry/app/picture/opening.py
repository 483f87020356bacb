"""Opening the photo, a second picture or a mask. The old one stays until the new is ready."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from skerry.app.jobs import work_through
from skerry.app.kit import Progress
from skerry.app.picture.photo import Photo
from skerry.app.picture.scene import SHARPEST, Pictures, Scene, with_previews, with_second
from skerry.app.reopening import carries_link, reopen
from skerry.app.state import State
from skerry.photo.fitting import fit, fitting_notes
from skerry.photo.headers import is_common_picture
from skerry.photo.masking import as_mask
from skerry.photo.painting import Mask
from skerry.photo.pixels import Pixels, size_of
from skerry.photo.shrinking import shrink_in_pieces
from skerry.pieces import Pieces, between, part

DECODING_SHARE = 0.5


class Opener:
    def __init__(self, state: State, scene: Scene, progress: Progress) -> None:
        self._state, self._scene, self._progress = state, scene, progress

    async def photo(self, name: str, data: bytes) -> None:
        if not is_common_picture(data) and carries_link(data):
            reopen(self._state, name, data)
            return
        async with self._opened(name, data) as (photo, notes, run):
            pictures = await run(_beside(photo, self._scene.pictures.second))
            if self._scene.mask:
                notes.append("The last photo's mask is no longer in use.")
            notes += _second_notes(pictures)
            self._scene.param.update(pictures=pictures, mask=None)

    async def second(self, name: str, data: bytes) -> None:
        async with self._opened(name, data) as (second, notes, run):
            self._scene.pictures = await run(with_second(self._scene.pictures, second))
            notes += _second_notes(self._scene.pictures)

    async def own_second(self, name: str, pixels: Pixels) -> None:
        """Use a picture that the page has drawn."""
        async with self._scene.opening:
            second = Photo(name, size_of(pixels), pixels)
            with self._progress.bar(f"Fitting {name}") as move:
                pieces = with_second(self._scene.pictures, second)
                self._scene.pictures = await work_through(pieces, move)
        self._tell(_second_notes(self._scene.pictures))

    async def remove_second(self) -> None:
        async with self._scene.opening:
            self._scene.pictures = await work_through(with_second(self._scene.pictures, None))

    async def mask(self, name: str, data: bytes) -> None:
        def read(picture: Photo, pictures: Pictures) -> Pieces[Mask]:
            grey, how_read = yield from part(0, 3, as_mask(name, picture.largest))
            notes.extend(how_read + fitting_notes(name, picture.size, pictures.photo.size))
            file = yield from part(1, 3, fit(grey, pictures.size))
            return Mask.opened(file, (yield from part(2, 3, shrink_in_pieces(file, SHARPEST))))

        async with self._opened(name, data) as (picture, notes, run):
            self._scene.mask = await run(read(picture, self._scene.pictures))

    @asynccontextmanager
    async def _opened(
        self, name: str, data: bytes
    ) -> AsyncIterator[tuple[Photo, list[str], Callable[[Pieces[Any]], Awaitable[Any]]]]:
        """The picture, notes to add to, and a function that does more work under the same bar."""
        with self._progress.bar(f"Opening {name}") as move:
            async with self._scene.opening:
                photo = await Photo.opened(name, data, lambda done: move(DECODING_SHARE * done))
                first_frame = f"{name} is animated; only its first frame is used."
                notes = [first_frame] if photo.is_animated else []
                yield (
                    photo,
                    notes,
                    lambda work: work_through(between(DECODING_SHARE, 1, work), move),
                )
        self._tell(notes)

    def _tell(self, notes: list[str]) -> None:
        if notes or self._state.notice.is_error:
            self._state.tell("\n".join(notes))


def _beside(photo: Photo, second: Photo | None) -> Pieces[Pictures]:
    copies = yield from between(0, 0.5, with_previews(photo.largest))
    return (yield from between(0.5, 1, with_second(Pictures(photo, copies), second)))


def _second_notes(pictures: Pictures) -> list[str]:
    second = pictures.second
    return fitting_notes(second.name, second.size, pictures.photo.size) if second else []
