"""Undo and redo."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

DEPTH = 200


class History(Generic[T]):
    """The values before the present one, and those that undoing has left ahead of it."""

    def __init__(self, present: T) -> None:
        self.present = present
        self.past: deque[T] = deque(maxlen=DEPTH)
        self.future: list[T] = []

    def record(self, value: T) -> None:
        if value != self.present:
            self.past.append(self.present)
            self.present = value
            self.future.clear()

    def undo(self) -> T:
        if self.past:
            self.future.append(self.present)
            self.present = self.past.pop()
        return self.present

    def redo(self) -> T:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()
        return self.present
