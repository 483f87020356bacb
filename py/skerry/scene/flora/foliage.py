"""The pictures on leaf cards: leafy twigs, boughs of needles, fronds, and tufts of grass."""

from typing import NamedTuple

import numpy as np

from skerry.portable.streams import Stream
from skerry.scene.flora.canvas import BLADE, DOT, STEM, Canvas, curve, heading, mixed

TWIG, SNOW = "4a3c2c 5c4c38", "dfe7f0 ffffff"


class Leaves(NamedTuple):
    """A round spray of twigs. Lengths are texels, and colours are hexadecimal sRGB."""

    colours: str
    length: float
    width: float
    number: int
    blossom: str = ""

    def paint(self, canvas: Canvas, stream: Stream) -> None:
        radius, twigs = canvas.width / 2 - self.length, 15
        turns = np.linspace(-0.42, 0.42, twigs) + stream.between(-0.025, 0.025, twigs)
        tips = 0.5j * canvas.height + radius * heading(turns) * stream.between(0.72, 1.02, twigs)
        forks = 1j * (0.62 * tips.imag - 22).clip(12)
        canvas.stroke(
            np.array(0j), 0.6j * np.array(canvas.height), 3.5, mixed(TWIG, 1, stream), STEM
        )
        canvas.stroke(forks, tips - forks, 1.6, mixed(TWIG, twigs, stream), STEM)
        owners, shares = stream.integers(twigs, self.number), stream.uniform(self.number) ** 0.6
        twig = (tips - forks)[owners]
        starts = forks[owners] + twig * shares + 7 * heading(stream.uniform(self.number))
        steps = -1j * twig / np.abs(twig) * heading(stream.between(-0.24, 0.24, self.number))
        steps *= self.length * stream.between(0.7, 1, self.number)
        depth = np.linspace(0.7, 1.1, self.number)[:, None]  # the first lie in the others' shade
        canvas.stroke(starts, steps, self.width, mixed(self.colours, self.number, stream) * depth)
        if self.blossom:
            buds = starts[::9]
            canvas.stroke(buds, np.array(7j), 7, mixed(self.blossom, len(buds), stream), DOT)


class Needles(NamedTuple):
    """A flat bough, which tapers to its tip."""

    colours: str
    length: float = 10
    is_snowy: bool = False

    def paint(self, canvas: Canvas, stream: Stream) -> None:
        count, each = 30, 76
        shares = np.linspace(0.08, 0.9, count)
        reach = np.interp(shares, (0, 0.3, 1), (0.3, 0.56, 0.08)) * canvas.width
        steps = heading(0.135 * (-1) ** np.arange(count)) * reach * stream.between(0.7, 1, count)
        starts = np.append(1j * shares * (canvas.height - 16), 0j)
        steps = np.append(steps, 1j * (canvas.height - 16))
        canvas.stroke(starts, steps, 3, mixed(TWIG, count + 1, stream), STEM)
        along = np.linspace(0.03, 1, each)
        roots = starts[:, None] + steps[:, None] * along
        turns = stream.between(0.04, 0.17, roots.shape) * (-1) ** np.arange(each)
        needles = (steps / np.abs(steps))[:, None] * -1j * heading(turns) * self.length
        colours = mixed(self.colours, roots.size, stream).reshape(*roots.shape, 3)
        canvas.stroke(roots, needles, 1.8, colours * (0.72 + 0.45 * along[:, None]), BLADE)
        if self.is_snowy:
            drifts = roots[:, 6:-34:3].ravel()
            canvas.stroke(drifts - 5j, np.array(12j), 10, mixed(SNOW, len(drifts), stream), DOT)


class Frond(NamedTuple):
    """Leaflets on both sides of a rib. With enough of them it is one broad leaf."""

    colours: str
    pairs: int
    width: float
    outline: tuple[float, ...] = (0.25, 0.9, 1.0, 0.92, 0.7, 0.2)

    def paint(self, canvas: Canvas, stream: Stream) -> None:
        count = 2 * self.pairs
        shares = np.linspace(0, 1, count)
        reach = np.interp(shares, np.linspace(0, 1, len(self.outline)), self.outline)
        turns = (0.21 - 0.08 * shares + stream.between(-0.005, 0.005, count)) * (-1) ** np.arange(
            count
        )
        steps = heading(turns) * reach * canvas.width * stream.between(0.43, 0.5, count)
        starts, colours = (
            1j * canvas.height * (0.12 + 0.77 * shares),
            mixed(self.colours, count, stream),
        )
        canvas.stroke(starts, steps, self.width, colours, BLADE)
        canvas.stroke(
            np.array(0j), np.array(0.93j * canvas.height), 7, 1.15 * colours.max(0), BLADE
        )


class Blades(NamedTuple):
    """A tuft. Some of its stalks may end in a flower, or bear small leaves or buds."""

    colours: str
    number: int = 44
    width: float = 2.6
    flowers: str = ""  # each has any one of these colours
    buds: str = ""

    def paint(self, canvas: Canvas, stream: Stream) -> None:
        count, half = self.number, canvas.width / 2
        across = stream.between(-1, 1, count)
        lengths = (canvas.height - 18) * stream.between(0.35, 1, count) * (1 - 0.45 * across**2)
        starts, steps = (
            0.68 * half * across + 0j,
            heading(0.008 * across + stream.between(-0.025, 0.025, count)) * lengths,
        )
        bends = stream.between(-0.2, 0.2, count)
        colours = mixed(self.colours, count, stream) * np.linspace(0.84, 1.1, count)[:, None]
        canvas.stroke(starts, steps, self.width, colours, BLADE, bends)
        if self.buds:
            shares = stream.between(0.35, 1, (count, 20))
            spots = starts[:, None] + curve(steps[:, None], bends[:, None], shares)
            tints = mixed(self.buds, spots.size, stream) * (0.55 + 0.55 * shares.reshape(-1, 1))
            canvas.stroke(spots, 7 * heading(stream.between(-0.2, 0.2, spots.shape)), 3.5, tints)
        for number, colour in enumerate(self.flowers.split()):
            tips = starts + curve(steps, bends, np.ones(count))
            tip = tips[np.argsort(-lengths)[2 * number]]
            petals = heading(np.arange(7) / 7) * 6.5
            petals = petals.real + 0.8j * petals.imag
            canvas.stroke(np.array(tip), petals, 4, mixed(colour, 7, stream), DOT)
            canvas.stroke(np.array(tip - 1.5j), np.array(3j), 3, mixed("e0b030", 1, stream), DOT)


Foliage = Leaves | Needles | Frond | Blades
