"""The user's own files. A link holds none, so each step of history names those that it uses.

The browser keeps their bytes by digest, across a reload: see site/ui/kept-files.js.
"""

import hashlib
import json
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

from skerry.app import browser
from skerry.errors import PictureError
from skerry.recipe import Recipe

if TYPE_CHECKING:
    from skerry.files.stamps import Stamp

T = TypeVar("T")


class File(NamedTuple):
    name: str
    digest: str
    command: str = ""  # that writes it, if the page made it and so the user has no copy

    @classmethod
    def of(cls, name: str, data: bytes, command: str = "") -> Self:
        return cls(name, hashlib.sha256(data).hexdigest(), command)

    def keep(self, data: bytes) -> None:
        browser.keep_file(self.digest, data)

    async def read(self) -> bytes:
        if (data := await browser.kept_file(self.digest)) is None:
            raise LostFileError(self)
        return data


class LostFileError(PictureError):
    def __init__(self, file: File) -> None:
        super().__init__(f"This browser no longer has {file.name}; open it again")
        self.file = file


class Files(NamedTuple):
    heightmap: File | None = None
    photo: File | None = None
    second: File | None = None  # the picture that is mixed with the photo
    mask: File | None = None
    mask_paint: File | None = None  # what was painted over that mask, or over none

    def without(self, lost: File) -> Self:
        """A mask goes with its photo, and paint with its mask."""
        gone = {role for role, file in self._asdict().items() if file == lost}
        gone |= {"mask"} if "photo" in gone else set()
        gone |= {"mask_paint"} if "mask" in gone else set()
        return self._replace(**dict.fromkeys(gone))

    def written(self) -> str:
        """The text that the browser's history holds."""
        return json.dumps({role: file for role, file in self._asdict().items() if file})

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(**{role: File(*file) for role, file in json.loads(text or "{}").items()})


NO_FILES = Files()


class Reopened(NamedTuple):
    """An export that the user gave back, and what its stamp says."""

    name: str
    data: bytes
    stamp: "Stamp"
    recipe: Recipe


class Recent(Generic[T]):
    """What the files that were used last hold, so that Undo need not read them again."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._contents: dict[File, T] = {}

    def get(self, file: File | None) -> T | None:
        return self._contents.get(file) if file else None

    def add(self, file: File, contents: T) -> None:
        others = [item for item in self._contents.items() if item[0] != file]
        self._contents = dict([*others, (file, contents)][-self._count :])

    def files(self) -> list[File]:
        """The newest comes first."""
        return list(reversed(self._contents))
