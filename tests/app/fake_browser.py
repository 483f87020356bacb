"""The browser's history, its kept files and its decoder of pictures, for tests without one."""

import asyncio
import io

import numpy as np
from PIL import Image

from skerry.app import browser, navigation
from skerry.app.picture.photo import OpenedPhoto
from skerry.app.state import State


def png_of(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


async def settled(state):
    while state._jobs:
        await asyncio.sleep(0)
    return state


class FakeBrowser:
    def __init__(self, monkeypatch):
        self.kept, self.entries, self.here, self.first = {}, {}, 0, 0
        monkeypatch.setattr(browser, "show_step", self._show_step)
        monkeypatch.setattr(browser, "keep_file", self.kept.__setitem__)
        monkeypatch.setattr(browser, "kept_file", self._kept_file)
        monkeypatch.setattr(OpenedPhoto, "opened", self._decode)
        monkeypatch.setattr("skerry.app.state.WAIT_AFTER_RELEASE", 0)

    def visit(self, link, files=""):
        self.first = self.here
        self.state = State(None)
        self.state.start(link.removeprefix("#"), files)
        return self.state

    def reload(self):
        return self.visit(*self.entries[self.here])

    def go(self, by):
        """Back or Forward."""
        navigation.travel(self.state, by, *self.entries[self.here + by])

    def _show_step(self, step, link, files, title, is_new):
        self.here = self.first + step
        if is_new:
            self.entries = {at: entry for at, entry in self.entries.items() if at < self.here}
        self.entries[self.here] = link, files

    async def _kept_file(self, digest):
        await asyncio.sleep(0)
        return self.kept.get(digest)

    async def _decode(self, name, data, *_):
        image = Image.open(io.BytesIO(data)).convert("RGB")
        return OpenedPhoto(name, image.size, np.asarray(image))
