"""Every world is judged at the default width and relief, so that stretching it moves no place.

A metre in this package is a metre at that size, unless it is called a true metre. A name that ends
in `_m` is in metres. A slope is metres of rise for each metre across.
"""

from skerry.settings import DEFAULTS

WIDTH: float = DEFAULTS["width"]  # metres across one map
RELIEF: float = DEFAULTS["relief"]  # metres from height 0 to height 1
HECTARE = 10_000  # square metres
