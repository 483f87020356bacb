"""Keeps the scene that of the state's files, and opens new ones.

The old picture stays until the new one is ready.
"""

from collections.abc import Callable

from skerry.app.files import File, Files, LostFileError, Recent
from skerry.app.jobs import work_through
from skerry.app.kit import Progress
from skerry.app.picture.photo import OpenedPhoto
from skerry.app.picture.scene import SHARPEST, PhotoSet, Pictures, with_previews, with_second
from skerry.app.state import State
from skerry.photo.fitting import fit, fitting_notes
from skerry.photo.masking import as_mask
from skerry.photo.painting import Mask
from skerry.photo.shrinking import shrink_in_pieces
from skerry.pieces import Pieces, between, part

DECODING_SHARE = 0.5
MASKS_AT_HAND = 30  # about 1 MB each
NO_MASK = {"mask": None, "mask_paint": None}

Move = Callable[[float], None]  # a progress bar


class Opener:
    def __init__(self, state: State, scene: PhotoSet, progress: Progress) -> None:
        self._state, self._scene, self._progress = state, scene, progress
        self._sample = scene.pictures
        self._shown = Files()  # the files that the scene was made from
        self._opened_mask: Mask | None = None  # that of `_shown.mask`, with no paint
        self._painted = Recent[Mask](MASKS_AT_HAND)
        state.on_recipe("picture", lambda _: self._follow())

    @property
    def is_up_to_date(self) -> bool:
        return self._shown == self._wanted

    @property
    def _wanted(self) -> Files:
        return self._state.files._replace(heightmap=None)

    async def photo(self, name: str, data: bytes) -> None:
        await self._open("photo", File.of(name, data), data, **NO_MASK)

    async def second(self, name: str, data: bytes, command: str = "") -> None:
        await self._open("second", File.of(name, data, command), data)

    async def mask(self, name: str, data: bytes) -> None:
        await self._open("mask", File.of(name, data), data, mask_paint=None)

    def remove_second(self) -> None:
        self._use(second=None)

    def remove_mask(self) -> None:
        self._use(**NO_MASK)

    def keep_paint(self, mask: Mask) -> None:
        """Make the scene's mask, as it is after a stroke or an inversion, a step."""
        data = mask.packed()
        file = File.of("the mask's paint", data)
        file.keep(data)
        self._painted.add(file, mask.over(None))
        self._scene.mask, self._shown = mask, self._shown._replace(mask_paint=file)
        self._use(mask_paint=file)

    def _use(self, **files: File | None) -> None:
        self._state.use_files(self._state.files._replace(**files))

    def _follow(self) -> None:
        """Undo of a stroke shows at once, so that the next stroke starts from the right mask."""
        wanted = self._wanted
        if self.is_up_to_date:
            return
        painted = self._painted.get(wanted.mask_paint)
        only_paint_differs = wanted == self._shown._replace(mask_paint=wanted.mask_paint)
        if only_paint_differs and (painted or not wanted.mask_paint):
            mask = painted.over(self._opened_mask) if painted else self._opened_mask
            self._scene.mask, self._shown = mask, wanted
        else:
            self._state.run(self._restore, name="restore pictures")

    async def _restore(self) -> None:
        # It has no Cancel, since the picture must come to be that of the step.
        with self._progress.bar("Opening your pictures", cancel=lambda: None) as move:
            async with self._scene.opening:
                while not self.is_up_to_date:
                    try:
                        await self._show(self._wanted, {}, move)
                    except LostFileError as lost:
                        self._state.do_without(lost.file, f"{lost}.")

    async def _open(self, role: str, file: File, data: bytes, **others: File | None) -> None:
        with self._progress.bar(f"Opening {file.name}") as move:
            async with self._scene.opening:
                had_mask, changes = self._scene.mask, {role: file, **others}
                notes = await self._show(self._wanted._replace(**changes), {file: data}, move)
                file.keep(data)
                self._use(**changes)
        if role == "photo" and had_mask:
            notes.append("The last photo's mask is no longer in use. Back brings both back.")
        if notes:
            self._state.tell("\n".join(notes))

    async def _show(self, files: Files, given: dict[File, bytes], move: Move) -> list[str]:
        """Make the scene that of these files, reusing what is the same, and return notes."""
        shown, pictures, notes = self._shown, self._scene.pictures, list[str]()
        second, opened_mask = pictures.second, self._opened_mask

        async def decoded(file: File) -> OpenedPhoto:
            data = given[file] if file in given else await file.read()
            photo = await OpenedPhoto.opened(
                file.name, data, lambda done: move(DECODING_SHARE * done)
            )
            if photo.is_animated:
                notes.append(f"{file.name} is animated; only its first frame is used.")
            return photo

        if (is_new_photo := files.photo != shown.photo) and files.photo:
            photo = await decoded(files.photo)
            previews = between(DECODING_SHARE, 1, with_previews(photo.largest))
            pictures = Pictures(photo, await work_through(previews, move))
        elif is_new_photo:
            pictures = self._sample
        if files.second != shown.second:
            second = await decoded(files.second) if files.second else None
        if second is not pictures.second:
            fitting = between(DECODING_SHARE, 1, with_second(pictures, second))
            pictures = await work_through(fitting, move)
            notes += fitting_notes(second.name, second.size, pictures.photo.size) if second else []
        if not files.mask:
            opened_mask = None
        elif is_new_photo or files.mask != shown.mask:
            reading = _as_mask(await decoded(files.mask), pictures, notes)
            opened_mask = await work_through(between(DECODING_SHARE, 1, reading), move)
        mask = opened_mask
        if paint := files.mask_paint:
            painted = self._painted.get(paint) or Mask.unpacked(await paint.read())
            mask = painted.over(opened_mask)

        self._shown, self._opened_mask = files, opened_mask
        self._scene.param.update(pictures=pictures, mask=mask)
        return notes


def _as_mask(picture: OpenedPhoto, pictures: Pictures, notes: list[str]) -> Pieces[Mask]:
    grey, how_read = yield from part(0, 3, as_mask(picture.name, picture.largest))
    notes.extend(how_read + fitting_notes(picture.name, picture.size, pictures.photo.size))
    file = yield from part(1, 3, fit(grey, pictures.size))
    return Mask.opened(file, (yield from part(2, 3, shrink_in_pieces(file, SHARPEST))))
