"""The record that describes a family of worlds, and what passes in and out of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.ground.record import Ground
from skerry.portable.arithmetic import Floats
from skerry.portable.strips import ALL_ROWS
from skerry.settings import Settings

Parameters = TypeVar("Parameters")

# Groups of settings that several families read.
COMMON_SETTINGS = ("seed", "size", "shots", "noise", "sea_level", "width", "relief")
MAP_SETTINGS = (*COMMON_SETTINGS, "view", "light", "names", "hexes", "hex_size", "atlas")
TARTAN_SETTINGS = ("motif", "cells", "weave", "angle", "axis", "decode", "shuffle")


class Quality(Enum):
    SKETCH = auto()  # keeps up with a moving slider
    DRAFT = auto()  # a small likeness, for when it pauses
    FINAL = auto()  # the only one whose bits are permanent


class Preset(NamedTuple, Generic[Parameters]):
    label: str
    note: str
    parameters: Parameters
    settings: tuple[str, ...] = ()  # that it reads, beyond its family's
    edition: int = 1  # the first that has it
    defaults: Mapping[str, float] = {}  # its own, in place of the settings'
    true_widths_m: tuple[float, float] | None = (
        None  # if `width` shapes it, and does not stretch it
    )


class UnbuiltCircuit(Protocol):
    """All that decides a circuit. Its record in `skerry.circuit_kinds` builds and runs it."""

    @property
    def kind(self) -> str: ...

    @property
    def label(self) -> str:
        """What the user knows it as."""

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to run."""

    def build(self) -> QuantumCircuit:
        """The circuit as the simulator runs it."""


class IslandCircuit(NamedTuple):
    """One qubit for each cell of a grid, not built yet. Equal ones give equal circuits."""

    builder: Callable[..., QuantumCircuit]  # takes the arguments, then a side, rows and a cache
    arguments: tuple[Any, ...]
    side: int  # of the simulator's grid; a device has its own
    label: str = "island"
    kind: str = "island"
    is_empty: bool = False
    stream: str = "island shots"  # that the simulator draws its shots from

    def build(
        self, side: int = 0, rows: slice = ALL_ROWS, cache: Cache | None = None
    ) -> QuantumCircuit:
        """The circuit, with angles that broadcast to these rows of a [side, side] grid."""
        return self.builder(*self.arguments, side or self.side, rows, cache or Cache())


class TartanCircuit(NamedTuple):
    """A few qubits that hold a motif, not built yet. Equal ones give equal circuits."""

    builder: Callable[..., QuantumCircuit]
    arguments: tuple[Any, ...]
    states: int
    is_empty: bool  # an empty motif is no state, and has no circuit
    label: str = "tartan"
    kind: str = "tartan"

    def build(self) -> QuantumCircuit:
        return self.builder(*self.arguments)


class Outcome(NamedTuple):
    """What came of running a circuit."""

    chances: Floats  # its kind says of what: of a 1 in each cell, say, or of each basis state
    shots: int
    source: str
    bits: NDArray[np.bool_] | None = None  # [shot, qubit], if its kind keeps whole shots


Circuits: TypeAlias = dict[str, UnbuiltCircuit]  # by a name of the family's choosing
Outcomes: TypeAlias = Mapping[str, Outcome]  # likewise


class Stage(NamedTuple):
    label: str
    note: str


class Wording(NamedTuple):
    """The texts of a `Family` that tell how its worlds are made."""

    stages: Mapping[str, Stage]
    cell_explanation: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Family:
    """A kind of world. The page's controls and the command's options all follow from it.

    The simulator or a device runs between `circuits` and `assemble`.
    """

    presets: Mapping[
        str, Preset[Any]
    ]  # a family with none is chosen by `mode`, as its folder is named
    settings: tuple[str, ...]  # that it reads
    circuits: Callable[[Settings], Circuits]
    assemble: Callable[[Settings, Outcomes, Quality, Cache], Ground]
    # Assembles over the user's own heightmap, in place of the island's outcome.
    assemble_on_base: Callable[[Settings, Outcomes, Any, Quality, Cache], Ground] | None = None
    # Whether that may be `Elevations`, and not only heights from 0 to 1.
    reads_metres: Callable[[Settings], bool] = lambda settings: False

    endless: tuple[str, ...] = ()  # the presets that have tiles beyond the map
    draft_size: int | None = 200  # None if the final world is as quick as a draft
    sketched: tuple[str, ...] = ()  # the settings whose changes a sketch shows
    # Those that are read, given those of the preset, where one setting brings in or ousts others.
    narrowed: Callable[[Settings, tuple[str, ...]], tuple[str, ...]] = lambda settings, read: read
    uses_seed: Callable[[Settings], bool] = lambda settings: True
    command: str = "island"  # the `skerry` command that makes it
    of_heights: Callable[[Floats], Ground] = Ground  # for a `World` that a program builds itself

    method: str = ""  # how it is made, unless its `stages` say
    stages: Mapping[str, Stage] = field(default_factory=dict)
    cell_explanation: str = ""  # how a cell's P(1), or its {square}, becomes its {height}
    later_wordings: Mapping[int, Wording] = field(default_factory=dict)  # by edition

    def wording(self, edition: int) -> Wording:
        return self.later_wordings.get(edition, Wording(self.stages, self.cell_explanation))

    @property
    def uses_tartan(self) -> bool:
        return "motif" in self.settings

    def settings_of(self, preset: str) -> tuple[str, ...]:
        """All that is read under one preset."""
        own = ("preset", *self.presets[preset].settings) if self.presets else ()
        return (*own, *self.settings)

    @property
    def every_setting(self) -> set[str]:
        """All that is read under any preset."""
        return {name for preset in self.presets or [""] for name in self.settings_of(preset)}
