"""Quantum procedural generation: islands from one qubit, tartans from a few.

The names in `__all__` here, in `skerry.quantum` and in `skerry.hardware` are the public interface.
Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from skerry.errors import SkerryError

if TYPE_CHECKING:
    from skerry import hardware, quantum
    from skerry.blurring import blur
    from skerry.library.decoding import decode
    from skerry.library.generating import generate
    from skerry.library.saving import save
    from skerry.library.sharing import Cache
    from skerry.portable.encoding import encode
    from skerry.recipe import Recipe
    from skerry.world import World

__all__ = [
    "Cache",
    "Recipe",
    "SkerryError",
    "World",
    "blur",
    "decode",
    "encode",
    "generate",
    "hardware",
    "quantum",
    "save",
]

# Loaded on first use, so that `skerry.quantum` imports where numpy is absent.
_HOMES = {
    "Cache": "library.sharing",
    "Recipe": "recipe",
    "World": "world",
    "blur": "blurring",
    "decode": "library.decoding",
    "encode": "portable.encoding",
    "generate": "library.generating",
    "save": "library.saving",
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"skerry.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"skerry.{name}")
    raise AttributeError(f"module 'skerry' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
