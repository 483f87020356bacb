"""Every error that skerry raises. Each message names the value and what is allowed."""

import reprlib
from typing import Any


class SkerryError(Exception):
    """The base of every error that skerry raises.

    >>> import skerry
    >>> try:
    ...     skerry.Recipe(size=9000)
    ... except skerry.SkerryError as error:
    ...     print(error)
    size is 9000; choose 16 to 4097
    """


class CircuitError(SkerryError):
    """A circuit that cannot be built or run."""


class RecipeError(SkerryError):
    """A setting that is not allowed."""


class SettingError(RecipeError):
    """A value that a setting refuses. Its parts are kept, so that the page can use its label."""

    def __init__(self, name: str, value: object, reason: str) -> None:
        super().__init__(f"{name} is {short_repr(value)}; {reason}")
        self.name, self.value, self.reason = name, value, reason

    def __reduce__(self) -> tuple[Any, ...]:  # so that it can leave a worker process
        return type(self), (self.name, self.value, self.reason)


class UnknownSettingError(RecipeError, TypeError):
    """A keyword that names no setting."""


class GatesError(RecipeError):
    """A mistake in typed gates or an angle. `position` indexes the text, if it has one place."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class LinkError(RecipeError):
    """A link that cannot be read."""


class PictureError(SkerryError):
    """A picture or heightmap that cannot be used."""


class ExportError(SkerryError):
    """A file that cannot be written."""


class HardwareError(SkerryError):
    """A run on a device that cannot go on."""


class BuildError(SkerryError):
    """A site that cannot be built or served."""


def scalar(value: Any) -> Any:
    """A numpy scalar as Python's own, so that checks and messages see it at full precision."""
    return value.item() if getattr(value, "shape", None) == () else value


def short_repr(value: object) -> str:
    """A value as a message quotes it: on one line, and cut short if it is long."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    return " ".join(brief.repr(scalar(value)).splitlines())


def counted(count: int, noun: str) -> str:
    """A number of things as a message says it.

    >>> counted(1, "qubit"), counted(4096, "shot")
    ('1 qubit', '4,096 shots')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
