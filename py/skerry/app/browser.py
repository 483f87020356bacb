"""What the page asks of the browser. Each function has its other half in site/ui/services.js."""

from skerry.app.boot import bridge


def set_state(state: str) -> None:
    bridge.call("setState", state)
