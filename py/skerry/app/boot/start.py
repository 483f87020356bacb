"""What site/boot/worker.js calls."""

import asyncio
from typing import Any

from skerry.app.boot import bridge


def connect(post: Any) -> None:
    from pyodide.ffi import to_js

    bridge.connect(lambda text, buffers: post(text, to_js(buffers)))
    bridge.on("bridge:ping", _pong)


async def _pong() -> None:
    await asyncio.sleep(0)  # tasks that the last message started get to say that they are busy
    bridge.send("pong")


def receive(text: str, buffers: Any) -> None:
    bridge.receive(text, [buffer.to_bytes() for buffer in buffers])


async def show_page(fragment: str) -> None:
    import panel

    from skerry.app import page
    from skerry.app.boot import document

    current = document.open_document()
    document.show(panel.panel(page.build(fragment)), current)
    bridge.send("built")
