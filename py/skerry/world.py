"""A finished world, as the library hands it out."""

import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from skerry.circuits.circuit import QuantumCircuit
from skerry.generators import family_of
from skerry.generators.family import Circuits
from skerry.ground.record import Ground
from skerry.pieces import finish
from skerry.portable.arithmetic import Floats
from skerry.portable.fingerprint import fingerprint
from skerry.recipe import Recipe
from skerry.window import Window


@dataclass(frozen=True, eq=False)
class World:
    """What a recipe makes.

    `heights[y, x]` runs from 0 to 1, with row 0 to the north. `source` says where the circuits'
    outcomes came from: "exact", "sampled", "simulated device" or "hardware". Landscapes and natural
    presets also give `water`, each cell's cover of river or lake from 0 to 1, and `stages`, coarse
    heights after the "qubit" and "tartan" steps.

    >>> import skerry
    >>> world = skerry.generate(skerry.Recipe(preset="peak", size=16))
    >>> float(world.heights[8, 8]), world.sea_level, world.source
    (1.0, 0.25, 'exact')
    """

    recipe: Recipe
    heights: Floats = field(repr=False)
    sea_level: float
    source: str = "exact"
    water: Floats | None = field(default=None, repr=False)
    stages: dict[str, Floats] = field(default_factory=dict, repr=False)
    _ground: Ground | None = field(default=None, repr=False)
    _circuits: Circuits = field(default_factory=dict, repr=False)  # that ran, for its heights

    @cached_property
    def circuits(self) -> dict[str, QuantumCircuit]:
        """The circuits behind it, with no measurements yet: "island", "tartan" and "realms".

        It has only those that it ran. The island's is one qubit, with an angle for each cell.

        >>> import skerry
        >>> circuits = skerry.generate(skerry.Recipe(preset="isle", size=33)).circuits
        >>> {part: circuit.num_qubits for part, circuit in circuits.items()}
        {'island': 1, 'tartan': 8}
        """
        from skerry.places.realms.politics import politics_of  # here, as most programs never ask

        politics = finish(politics_of(window_of(self)))
        parts = self._circuits | ({"realms": politics.circuit} if politics else {})
        return {part: circuit.build() for part, circuit in parts.items() if not circuit.is_empty}

    @cached_property
    def features(self) -> dict[str, Any]:
        """Its places as a GeoJSON FeatureCollection, worked out when first asked for.

        Coordinates are metres from the centre of the whole map: x east, y north, z above the sea.
        A warning names any pin that does not hold.

        >>> import skerry
        >>> features = skerry.generate(skerry.Recipe(preset="isle", size=33)).features["features"]
        >>> {"coast", "river", "town", "road"} <= {each["properties"]["kind"] for each in features}
        True
        """
        from skerry.places.features import features  # here, as most programs never ask
        from skerry.places.pin_checks import pin_notes

        window = window_of(self)
        if notes := finish(pin_notes(window)):
            warnings.warn(" ".join(notes.values()), stacklevel=3)
        return features(window)

    @cached_property
    def layers(self) -> dict[str, Floats]:
        """Arrays like `heights`, by name, worked out when first asked for.

        Each biome has its weight, and a cell's weights sum to 1. A landscape also has the "depth"
        of fresh water and of loose "sediment", in the units of heights, and "flow": how much
        water runs over the ground, from 0 on a crest to 1 in a river's bed. From edition 2 it has
        "bedrock": the hardness that the cloth gives the rock, from 0 to 1.

        >>> import skerry
        >>> list(skerry.generate(skerry.Recipe(preset="isle", size=33)).layers)
        ['depth', 'flow', 'sediment', 'water', 'sand', 'grass', 'forest', 'heath', 'rock', 'snow']
        """
        from skerry.places.biomes import layers_of  # here, as most programs never ask

        return layers_of(window_of(self))

    @property
    def fingerprint(self) -> str:
        """Sixteen hex digits of the SHA-256 of the 16-bit heights: the same on every machine.

        >>> import skerry
        >>> skerry.generate(skerry.Recipe(preset="peak", seed="arran", size=64)).fingerprint
        'e6631f2bbbbdd189'
        """
        return fingerprint(self.heights)

    def _repr_png_(self) -> bytes:
        """Notebooks show a world as its picture."""
        from skerry.export import export  # here, as most programs never draw

        return export(window_of(self), "picture", "world.png").files["world.png"]


def window_of(world: World) -> Window:
    """The whole of a world, to draw or export."""
    made = world._ground or family_of(world.recipe).of_heights(world.heights)
    # A caller may have replaced any of these.
    ground = replace(made, heights=world.heights, water=world.water, stages=world.stages)
    return Window.of(world.recipe, ground, world.sea_level)
