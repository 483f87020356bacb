"""What the page asks of the browser. Each function has its other half in site/ui/services.js."""

import itertools
from pickle import PickleBuffer
from typing import Any

from skerry.app.boot import bridge
from skerry.app.boot.background import CHUNK
from skerry.app.jobs import give_way

_file_ids = itertools.count()


def set_status(status: str, fingerprint: str) -> None:
    """Set `data-state` and `data-fingerprint` on the <html> element."""
    bridge.call("setStatus", status, fingerprint)


def show_step(step: int, link: str, files: str, title: str, is_new: bool) -> None:
    """Make a step of `skerry.app.history` the browser's current entry."""
    bridge.call("showStep", step, link, files, title, is_new)


def keep_file(digest: str, data: bytes) -> None:
    bridge.call("keepFile", digest, data)


async def kept_file(digest: str) -> bytes | None:
    """None if the browser has let it go."""
    data: bytes | None = await bridge.ask("keptFile", digest)
    return data


async def site_address() -> str:
    """The URL that a link is added to: the public one if the site was given one."""
    return str(await bridge.ask("siteAddress"))


async def copy(text: str) -> bool:
    """Put text on the clipboard after a click on a button that `copies`. False if refused."""
    return bool(await bridge.ask("copy", text))


async def download(name: str, data: bytes | PickleBuffer) -> None:
    """It goes in chunks, as the controls would wait while a large file was copied."""
    file, whole = next(_file_ids), memoryview(data)
    for start in range(0, len(whole), CHUNK):
        bridge.call("addToFile", file, whole[start : start + CHUNK])
        await give_way()
    bridge.call("download", file, name)


async def remember(key: str, value: Any) -> None:
    """Keep a JSON value in this browser's localStorage. None forgets it."""
    await bridge.ask("remember", key, value)


async def recall(key: str) -> Any:
    return await bridge.ask("recall", key)


async def use(module: str, function: str, *arguments: object) -> Any:
    """Call a function of another module in site/ui, which loads on first use."""
    return await bridge.ask("use", module, function, *arguments)
