"""Measurements, drawn: a histogram for each axis, with its single shots below."""

from skerry.app.qubit.measuring import Readings

HOW = {"x": "after h", "y": "after rx(π/2)", "z": "directly"}
FLOOR, TALLEST = 100, 80


def histograms(every_axis: list[Readings]) -> str:
    shots = every_axis[0].shots
    return f"""
        <div class="histograms">{"".join(map(_figure, every_axis))}</div>
        <p class="legend">Bars count {shots:,} simulated {"shot" if shots == 1 else "shots"} along
          each axis, and dashes mark the exact chances. The digits are the first shots.</p>"""


def _figure(readings: Readings) -> str:
    axis, chance, shots, ones, first_shots = readings
    listed = "".join(f'<span class="reads-{shot}">{shot}</span>' for shot in first_shots)
    return f"""
        <figure data-axis="{axis}">
          <figcaption><b>Along {axis}</b> <small>{HOW[axis]}</small></figcaption>
          <svg viewBox="0 0 160 118" role="img"
               aria-label="Along {axis}, {shots - ones} shots read 0 and {ones} read 1">
            {_bar(0, shots - ones, shots, 1 - chance)}{_bar(1, ones, shots, chance)}
            <path class="floor" d="M4 {FLOOR}H156"/>
          </svg>
          <p class="exact">P(1) = {chance:.3f}</p>
          <p class="shots">{listed}</p>
        </figure>"""


def _bar(outcome: int, count: int, shots: int, chance: float) -> str:
    """A bar for the count, crossed by a dashed line at the exact probability."""
    middle, height, expected = 44 + 72 * outcome, TALLEST * count / shots, TALLEST * chance
    return f"""
        <rect class="reads-{outcome}" x="{middle - 24}" y="{FLOOR - height:.1f}"
              width="48" height="{height:.1f}"/>
        <path class="expected" d="M{middle - 31} {FLOOR - expected:.1f}h62"/>
        <text x="{middle}" y="{FLOOR - max(height, expected) - 5:.1f}">{count:,}</text>
        <text class="outcome" x="{middle}" y="{FLOOR + 15}">{outcome}</text>"""
