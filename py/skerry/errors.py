"""Every error that skerry raises. Each message names the value and what is allowed."""

import reprlib
from typing import Any


class SkerryError(Exception):
    """The base of every error that skerry raises."""


class CircuitError(SkerryError):
    """A circuit that cannot be built or run."""


class RecipeError(SkerryError):
    """A setting that is not allowed."""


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


def shown(value: object) -> str:
    """A value as a message quotes it: on one line, and cut short if it is long."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 60
    return " ".join(brief.repr(scalar(value)).splitlines())
