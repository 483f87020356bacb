"""Every world is judged at the size that it was shaped for, so stretching it moves no place.

A metre in this package is a metre at its ground's `Scale`, unless it is called a true metre. A name
that ends in `_m` is in metres. A slope is metres of rise for each metre across.
"""

HECTARE = 10_000  # square metres
