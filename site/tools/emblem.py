"""Draws site/boot/emblem.svg, the loading screen's island: `python site/tools/emblem.py`.

It is a line drawing, so that nobody takes it for the world in their link.
"""

from pathlib import Path

import numpy as np

import skerry

LINES, POINTS, SIDE, RISE = 44, 160, 800, 190

world = skerry.generate(skerry.Recipe(preset="highland", seed="arran", size=POINTS))
land = np.clip(world.heights - world.sea_level, 0, None)
land /= land.max()

# From the front backwards: a stretch of a line is drawn only where it clears those before it.
paths, horizon = {"sea": "", "land": ""}, np.full(POINTS, np.inf)
xs = np.linspace(0, SIDE, POINTS).round().astype(int)
for row in np.linspace(POINTS - 1, 0, LINES).astype(int):
    ys = (SIDE * (0.22 + 0.68 * row / POINTS) - RISE * land[row]).round().astype(int)
    visible, horizon = ys < horizon, np.minimum(horizon, ys)
    last = None
    for i in range(POINTS - 1):
        kind = "land" if land[row, i : i + 2].any() else "sea"
        if not visible[i : i + 2].all():
            last = None
            continue
        if kind != last:
            paths[kind] += f"M{xs[i]} {ys[i]}l"
        paths[kind] += f"{xs[i + 1] - xs[i]} {ys[i + 1] - ys[i]} "
        last = kind

svg = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}" fill="none">
<radialGradient id="haze" gradientUnits="userSpaceOnUse" cx="400" cy="448" r="400"
gradientTransform="translate(0 134) scale(1 .7)">
<stop offset=".45" stop-color="#6f98a6"/><stop offset="1" stop-color="#6f98a6" stop-opacity="0"/>
</radialGradient>
<path stroke="url(#haze)" stroke-width="1.6" d="{paths["sea"]}"/>
<path stroke="#f1ebdd" stroke-width="2.4" stroke-linejoin="round" d="{paths["land"]}"/>
</svg>
"""
Path(__file__).parents[1].joinpath("boot", "emblem.svg").write_text(svg, encoding="utf-8")
