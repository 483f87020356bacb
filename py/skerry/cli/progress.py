"""A progress bar for slow commands. It shows only on a terminal, and goes when the work ends."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from skerry.pieces import Pieces, Result, finish

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    with _bar() as bar:
        yield from bar.track(items, total, description=label)


def work_under_bar(pieces: Pieces[Result], label: str) -> Result:
    with _bar() as bar:
        task = bar.add_task(label, total=1)
        return finish(pieces, lambda share: bar.update(task, completed=share))


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
