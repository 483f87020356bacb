"""A cache that its caller owns, so that nothing is remembered behind anyone's back."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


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
        if step not in self._newest or self._newest[step][0] != inputs:
            self._newest[step] = inputs, make()
        result: T = self._newest[step][1]
        return result
