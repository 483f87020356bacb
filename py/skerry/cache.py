"""A cache that its caller owns, so that nothing is remembered behind anyone's back."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

MOST_STEPS = 160  # an ocean has steps for each of its islands, and there is no end to those


class Cache:
    """The newest result of each step. A dragged slider repeats only the steps that it changes.

    >>> cache = Cache()
    >>> cache.get("square", 3, lambda: 9), cache.get("square", 3, lambda: 0)
    (9, 9)
    """

    def __init__(self) -> None:
        self._newest: dict[Hashable, tuple[object, Any]] = {}

    def get(self, step: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gives. It is not called if the step last had equal `inputs`."""
        entry = self._newest.pop(step, None)
        if entry is None or entry[0] != inputs:
            entry = inputs, make()
        self._newest[step] = entry  # last, so that the first is the longest unused
        if len(self._newest) > MOST_STEPS:
            del self._newest[next(iter(self._newest))]
        result: T = entry[1]
        return result
