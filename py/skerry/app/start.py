"""What the build and site/boot/worker.js call, in this order."""

import asyncio
import gc
import importlib
import random
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from skerry.app.boot import background, bridge
from skerry.app.boot.deferred_modules import DeferredModules
from skerry.app.jobs import free_old_worlds

if TYPE_CHECKING:
    from skerry.app.state import State


@cache
def prepare_page() -> tuple["State", list[bridge.Message]]:
    """The page of a first visit with no work started, and the patches that draw it.

    The full build calls this before it takes the snapshot, so a visitor's Python has it already.
    """
    from skerry.app import page
    from skerry.app.boot.document import open_document
    from skerry.app.state import State

    with bridge.holding("patch") as patches:
        document, state = open_document(), State(None)
        document.add_root(page.build(state).get_root(document))
    return state, patches


def take_patches() -> str:
    """Those of `prepare_page`, as JSON. The browser draws them while the snapshot is on its way."""
    _, patches = prepare_page()
    if any(buffers for _, buffers in patches):
        raise ValueError("the page holds binary data before it has started")
    texts = [text for text, _ in patches]
    patches.clear()
    return f"[{','.join(texts)}]"


def connect(worker: Any) -> None:
    """Wake from the snapshot, if there was one, and take the functions that the worker offers."""
    from pyodide.ffi import to_js

    random.seed()  # or every visitor would roll the same dice
    np.random.seed()
    importlib.invalidate_caches()
    gc.disable()  # until the page is up: starting makes many objects and no garbage

    _check_numpy()

    def fetch_deferred(role: str) -> bytes | None:
        pack = worker.fetchDeferred(role)
        return None if pack is None else bytes(pack.to_bytes())

    for role, names in worker.deferredModules:
        fetch = partial(fetch_deferred, role)
        DeferredModules(names, fetch, lambda pack: worker.mount(to_js(pack))).install()
    bridge.connect(lambda text, buffers: worker.post(text, to_js(buffers)), worker.letMessagesIn)
    bridge.on("bridge:ping", _pong)


async def show_page(fragment: str, files: str = "") -> None:
    """`files` are those that the browser's entry names, after a reload."""
    state, patches = prepare_page()
    bridge.resend(patches)
    state.start(fragment, files)
    if not state.files.heightmap:  # which cannot be fetched before the page is up
        _show_on_loading_screen(state)
    bridge.send("built")
    gc.freeze()
    gc.enable()


def receive(text: str, buffers: Any) -> None:
    bridge.receive(text, [buffer.to_bytes() for buffer in buffers])


def work(parts: Any) -> Any:
    """All that a second worker does, once it has connected."""
    from pyodide.ffi import to_js

    gc.enable()
    free_old_worlds()
    return to_js(background.work([bytearray(part.to_bytes()) for part in parts]))


def _show_on_loading_screen(state: "State") -> None:
    from skerry.errors import SkerryError
    from skerry.files import png
    from skerry.render import picture
    from skerry.world import window_of

    with suppress(SkerryError):  # the page will say what is wrong with the link
        bridge.send("picture", png=png.encode(picture(window_of(state.first_look()), state.cache)))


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
