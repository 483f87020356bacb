"""What the page asks of the browser. Each function has its other half in site/ui/services.js."""

from typing import Any

from skerry.app.boot import bridge


def set_status(status: str, fingerprint: str) -> None:
    """Set `data-state` and `data-fingerprint` on the <html> element."""
    bridge.call("setStatus", status, fingerprint)


def write_link(link: str) -> None:
    """Put a link in the address bar, as a new step of the history."""
    bridge.call("writeLink", link)


def replace_link(link: str) -> None:
    """Put a link in the address bar, in place of the history's current step."""
    bridge.call("writeLink", link, "replaceState")


def link_was_read() -> None:
    """Answer a "link" event. Until then the page takes any link that is written for a stale one."""
    bridge.call("linkWasRead")


async def address_of(link: str) -> str:
    """The whole URL of a link on this site."""
    return str(await bridge.ask("addressOf", link))


async def copy(text: str) -> bool:
    """Put text on the clipboard, and say whether the browser allowed it."""
    return bool(await bridge.ask("copy", text))


def download(name: str, data: bytes) -> None:
    bridge.call("download", name, data)


async def remember(key: str, value: Any) -> None:
    """Keep a JSON value in this browser's localStorage. None forgets it."""
    await bridge.ask("remember", key, value)


async def recall(key: str) -> Any:
    return await bridge.ask("recall", key)


async def use(module: str, function: str, *arguments: object) -> Any:
    """Call a function of another module in site/ui, which loads on first use."""
    return await bridge.ask("use", module, function, *arguments)
