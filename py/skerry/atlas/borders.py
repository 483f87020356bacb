"""The lines between realms."""

from collections.abc import Iterator

import numpy as np

from skerry.places.masks import grown, stretches
from skerry.places.place import Place


def borders(realms: list[Place]) -> Iterator[Place]:
    """The stretches of outline that two realms share. Their rings have the same points there."""
    owners = {(x, y): realm for realm in realms for ring in realm.parts for x, y in ring.tolist()}
    for realm in realms:
        for ring in realm.parts:
            others = [owners[x, y] for x, y in ring.tolist()]
            for other in dict.fromkeys(others):
                is_shared = grown(np.array([[each is other for each in others]]))[0]
                for start, stop in stretches(is_shared) if other is not realm else ():
                    yield Place("border", [ring[start:stop]], {"realms": (realm.name, other.name)})
