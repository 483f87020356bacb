"""A progress bar for slow commands."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    """The items, under a bar that shows only on a terminal and goes when they end."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    hidden = not console.is_terminal
    return track(items, label, total, console=console, transient=True, disable=hidden)
