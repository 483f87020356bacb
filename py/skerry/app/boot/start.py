"""What site/boot/worker.js calls, in this order."""

import asyncio
import gc
import importlib
import random
from typing import Any

import numpy as np

from skerry.app.boot import bridge
from skerry.app.boot.spare import SpareModules
from skerry.errors import SkerryError


def connect(worker: Any) -> None:
    """Wake from the snapshot, and take the functions that the worker offers."""
    from pyodide.ffi import to_js

    random.seed()  # or every visitor would roll the same dice
    np.random.seed()
    importlib.invalidate_caches()
    gc.disable()  # until the page is up: starting makes many objects and no garbage

    SpareModules(
        worker.spareModules,
        fetch=lambda: worker.fetchSpare().to_bytes(),
        mount=lambda pack: worker.mount(to_js(pack)),
    ).install()
    bridge.connect(lambda text, buffers: worker.post(text, to_js(buffers)), worker.letMessagesIn)
    bridge.on("bridge:ping", _pong)


def show_picture(fragment: str) -> None:
    """Put a draft of the linked world on the loading screen."""
    from skerry.export import png
    from skerry.generation import draft
    from skerry.recipe import Recipe
    from skerry.render import picture

    try:
        world = draft(Recipe.from_link(fragment) if fragment else Recipe())
    except SkerryError:
        return  # the page will say what is wrong with the link
    bridge.send("picture", png=png.encode(picture(world)))


async def show_page(fragment: str) -> None:
    from skerry.app import page
    from skerry.app.boot.document import open_document

    document = open_document()
    document.add_root(page.build(fragment).get_root(document))
    bridge.send("built")
    gc.freeze()
    gc.enable()


def receive(text: str, buffers: Any) -> None:
    bridge.receive(text, [buffer.to_bytes() for buffer in buffers])


async def _pong() -> None:
    await asyncio.sleep(0)  # tasks that the last message started get to say that they are busy
    bridge.send("pong")
