"""A mainland's atlas: its time and its size, over fresh seeds."""

from time import process_time

import numpy as np
from tests.benchmarks.report import Row
from tests.benchmarks.terrain import SEEDS

import skerry
from skerry.export import export
from skerry.world import window_of


def rows():
    times, sizes = {"atlas": [], "atlas-pdf": []}, []
    for _ in range(6):
        recipe = skerry.Recipe(preset="mainland", seed=next(SEEDS), hex_size="6 mi")
        for format, own in times.items():
            window = window_of(skerry.generate(recipe))  # anew, as a world keeps its places
            start = process_time()
            data = export(window, format, "a").files["a"]
            own.append(process_time() - start)
            sizes += [len(data) / 1e6] * (format == "atlas")
    svg, pdf = (
        f"median {np.median(each):.1f} s, at most {max(each):.1f} s" for each in times.values()
    )
    work = "A `mainland`'s atlas with its places, realms and hexes, 6 seeds"
    yield Row(work, svg, "≤ 3 s", max(times["atlas"]) <= 3)
    yield Row("Its SVG", f"at most {max(sizes):.1f} MB", "< 5 MB", max(sizes) < 5)
    yield Row("The same as a PDF", pdf)
