"""The names that the seed gives to the places of one island."""

from collections.abc import Container
from itertools import product

import numpy as np

from skerry.climates.climate import Tongue
from skerry.places.unfit_words import AWKWARD, REPLACEMENTS
from skerry.portable.lattice import Samples
from skerry.portable.streams import Stream, draws

KINDS = ("coast", "town", "peak", "river", "lake")  # that have words of their own
LANDMARK_FORMS = {
    "lighthouse": "{} Light",
    "tower": "{} Tower",
    "ruin": "Old {}",
    "stones": "{} Stones",
}

# The words are shared among the points of a square lattice, which repeats about every three maps.
# An island has those of the points that it covers, so it needs to know nothing of its neighbours.
LATTICE_GAP, LATTICE_UNITS_PER_MAP = 7, 64  # the points are 7/64 of a map apart
LATTICE_PERIOD = 28  # points

_REPLACED = {new: old for old, new in REPLACEMENTS.items()}


class NamePool:
    """The names that one island may use. No other island within a tile of it has any of them.

    An island that has no neighbours may give no `samples`, and so use them all.
    """

    def __init__(self, seed: str, tongue: Tongue, samples: Samples | None) -> None:
        self._tongue, self._names = tongue, dict[str, list[str]]()
        words = words_of(self._tongue)
        order = Stream(seed, "names").permutation(len(words))
        shared = len(order) // LATTICE_PERIOD**2 * LATTICE_PERIOD**2
        by_point = order[:shared].reshape(LATTICE_PERIOD, LATTICE_PERIOD, -1)
        mine = by_point[np.ix_(*_lattice_under(samples))].ravel() if samples else order
        own = [words[at] for at in mine.tolist()]
        self._words = {
            kind: [word.title() for word in own[at :: len(KINDS)] if not AWKWARD.search(word)]
            for at, kind in enumerate(KINDS)
        }

    def of(self, kind: str) -> list[str]:
        """In the order in which they are given out. A harbour has its town's word."""
        if kind not in self._names:
            forms = self._tongue.forms.get(kind, ("{}",))
            self._names[kind] = [
                forms[sum(word.encode()) % len(forms)].format(REPLACEMENTS.get(word, word))
                for word in self._words["town" if kind == "harbour" else kind]
            ]
        return self._names[kind]

    def of_landmarks(self, kind: str) -> list[str]:
        """They share the islands' words, of which most are spare."""
        form = LANDMARK_FORMS[kind]
        return [form.format(REPLACEMENTS.get(word, word)) for word in self._words["coast"]]


def drawn_by_district(seed: str, districts: list[int], count: int) -> list[int | None]:
    """For each place, which of `count` names it has. Its district decides, but for a clash."""
    drawn: list[int | None] = [None] * len(districts)
    taken: set[int] = set()
    for place in sorted(range(len(districts)), key=districts.__getitem__)[:count]:
        name = int(draws(seed, f"name {districts[place]}")[0] * count)
        while name in taken:
            name = (name + 1) % count
        taken.add(name)
        drawn[place] = name
    return drawn


def spare_name(seed: str, key: str, names: list[str], taken: Container[str]) -> str:
    """The name that a key draws, or else the next that is not taken. It is "" if all are."""
    first = int(draws(seed, f"name {key}")[0] * len(names))
    return next((name for name in names[first:] + names[:first] if name not in taken), "")


def harbour_name(model: str, model_town: str, town: str) -> str:
    """Port Uley becomes Port Brodick, but the harbour of Port Ellen is not Port Port Ellen."""
    word = model.replace(model_town, "", 1).strip()
    if word.casefold() in town.casefold().split():
        return f"{town} Harbour"
    return model.replace(model_town, town, 1)


def words_of(tongue: Tongue) -> list[str]:
    """Every head with every tail, once, that makes four letters or more."""
    parts = product(tongue.heads.split(), tongue.tails.split())
    return [word for word in dict.fromkeys(map("".join, parts)) if len(word) > 3]


def before_replacement(name: str) -> str:
    """The name as an old link knows it.

    >>> before_replacement("Loch Morwyn"), before_replacement("Loch Uley")
    ('Loch Moron', 'Loch Uley')
    """
    return " ".join(_REPLACED.get(word, word) for word in name.split())


def _lattice_under(samples: Samples) -> list[list[int]]:
    """The rows and the columns of the lattice that an island's core covers."""
    (top, left, side), per_map = samples
    inset, gap = core_inset(samples), LATTICE_GAP * per_map
    spans = []
    for start in (top, left):
        first, last = (
            at * LATTICE_UNITS_PER_MAP for at in (start + inset, start + side - 1 - inset)
        )
        spans.append([at % LATTICE_PERIOD for at in range(-(-first // gap), last // gap + 1)])
    return spans


def core_inset(samples: Samples) -> int:
    """The cells by which an island's grid may overlap a neighbour's, on each side."""
    return (samples.square.side - 1) // 20
