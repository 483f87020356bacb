"""What site/boot/worker.js calls, in this order."""

import asyncio
import gc
import importlib
import random
from typing import Any

import numpy as np

from skerry.app.boot import bridge
from skerry.app.boot.deferred_modules import DeferredModules
from skerry.errors import SkerryError


def connect(worker: Any) -> None:
    """Wake from the snapshot, if there was one, and take the functions that the worker offers."""
    from pyodide.ffi import to_js

    random.seed()  # or every visitor would roll the same dice
    np.random.seed()
    importlib.invalidate_caches()
    gc.disable()  # until the page is up: starting makes many objects and no garbage

    _check_numpy()

    def fetch_deferred() -> bytes | None:
        pack = worker.fetchDeferred()
        return None if pack is None else bytes(pack.to_bytes())

    DeferredModules(
        worker.deferredModules, fetch_deferred, lambda pack: worker.mount(to_js(pack))
    ).install()
    bridge.connect(lambda text, buffers: worker.post(text, to_js(buffers)), worker.letMessagesIn)
    bridge.on("bridge:ping", _pong)


def show_picture(fragment: str) -> None:
    """Put a draft of the linked world on the loading screen."""
    from skerry.app.first_visit import FIRST_VISIT
    from skerry.export import png
    from skerry.generation import draft
    from skerry.recipe import Recipe
    from skerry.render import picture
    from skerry.world import window_of

    try:
        world = draft(Recipe.from_link(fragment) if fragment else FIRST_VISIT)
    except SkerryError:
        return  # the page will say what is wrong with the link
    bridge.send("picture", png=png.encode(picture(window_of(world))))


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


def _check_numpy() -> None:
    """Call into numpy's compiled modules, which a snapshot that is amiss would point past."""
    roots = np.sqrt(np.arange(4.0) ** 2).cumsum().tolist()
    determinant = float(np.linalg.det(np.eye(2)))
    bits = np.random.PCG64(0).random_raw()
    if (roots, determinant, bits) != ([0, 1, 3, 6], 1, 11749869230777074271):
        raise RuntimeError(f"numpy gives wrong answers: {roots}, {determinant}, {bits}")


async def _pong() -> None:
    await asyncio.sleep(0)  # tasks that the last message started get to say that they are busy
    bridge.send("pong")
