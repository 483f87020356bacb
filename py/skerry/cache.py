"""A cache that its caller owns, so that nothing is remembered behind anyone's back."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")

MOST_STEPS = 160  # an ocean has steps for each of its islands, and there is no end to those


class _Result:
    """It is made once. Other threads that ask for it meanwhile wait, and need not make it."""

    def __init__(self, inputs: object) -> None:
        self.inputs, self._making = inputs, Lock()
        self._made: tuple[Any, ...] = ()

    def get(self, make: Callable[[], T]) -> T:
        with self._making:
            self._made = self._made or (make(),)
        result: T = self._made[0]
        return result

    def __reduce__(self) -> tuple[object, ...]:
        return _Result, (None,), {"inputs": self.inputs, "_made": self._made}


class Cache:
    """The newest result of each step. A dragged slider repeats only the steps that it changes.

    >>> cache = Cache()
    >>> cache.get("square", 3, lambda: 9), cache.get("square", 3, lambda: 0)
    (9, 9)
    """

    def __init__(self, most_steps: int = MOST_STEPS) -> None:
        self._newest: dict[Hashable, _Result] = {}
        self._most_steps, self._lock = most_steps, Lock()

    def get(self, step: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gives. It is not called if the step last had equal `inputs`."""
        with self._lock:
            result = self._newest.pop(step, None)
            if result is None or result.inputs != inputs:
                result = _Result(inputs)
            self._newest[step] = result  # last, so that the first is the longest unused
            if len(self._newest) > self._most_steps:
                del self._newest[next(iter(self._newest))]
        return result.get(make)

    def copy(self) -> "Cache":
        """It starts with these results, and what either cache then replaces stays in the other."""
        twin = Cache(self._most_steps)
        with self._lock:
            twin._newest = self._newest.copy()
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        """A lock cannot be pickled. The results are state, as one may refer back to its cache."""
        return Cache, (self._most_steps,), {"_newest": self.copy()._newest}
