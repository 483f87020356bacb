"""The kinds of circuit. Each has a module, and gives one `Kind` record.

Released worlds and links depend on their names, their simulations and their codecs.
"""

from importlib import import_module
from typing import Any

from skerry.circuit_kinds.kind import Kind

MODULES = ("island", "tartan", "realms")
KINDS: dict[str, Kind[Any]] = {name: import_module(f"{__name__}.{name}").KIND for name in MODULES}
