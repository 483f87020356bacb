"""How each kind of plant grows. A plant is one unit tall, and its foot is at the origin."""

from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.scene.flora.patches import UP, Cell, Patches, cards, normalised, outward, tubes

ROOT = -0.08  # a trunk starts underground, so that it meets a slope all round
GOLDEN_TURN = 0.382  # between one branch and the next, which spreads them evenly
TRUNK_RINGS = np.array([0, 0.03, 0.1, 0.3, 0.55, 0.8, 1])
TRUNK_GIRTH = np.array([1.5, 1.15, 1.0, 0.88, 0.7, 0.45, 0.15])
SKY = 0.55  # how far the normals of leaves lean up, as light passes through a crown


class Crown(NamedTuple):
    """A trunk with limbs, each of which ends in a lobe of leaves."""

    trunk: float  # its radius
    base: float  # the height of the lowest leaves
    spread: float  # the crown's radius
    lobes: int = 14
    cards: int = 11  # in each lobe
    card: float = 0.2  # the side of each
    flatness: float = 0  # from 0 for round lobes to 1 for level plates
    fork: float = 0.25  # the height of the lowest limb

    def grow(self, leaves: Cell, bark: Cell, stream: Stream) -> list[Patches]:
        half = (1 - self.base) / 2
        middle, radii = UP * (1 - half), np.array([self.spread, half, self.spread])
        rises = np.linspace(-0.75, 1, self.lobes)[:, None]
        turns = np.arange(self.lobes) * GOLDEN_TURN + stream.between(-0.06, 0.06, self.lobes)
        ways = outward(turns) * np.sqrt(1 - rises**2) + UP * rises
        lobes = middle + ways * radii * stream.between(0.52, 0.8, (self.lobes, 1))
        wood = self._wood(lobes, bark, stream) if self.trunk else []
        return [*wood, self._leaves(lobes, middle, radii, leaves, stream)]

    def _wood(self, lobes: Floats, bark: Cell, stream: Stream) -> list[Patches]:
        top = (self.base + 2) / 3 * (1 - 0.5 * self.flatness)
        spine = _spine(top, 0.014, stream)
        heights = self.fork + (0.85 * top - self.fork) * np.linspace(0, 1, len(lobes))
        forks = np.column_stack([np.interp(heights, spine[:, 1], axis) for axis in spine.T])
        elbows = (forks + lobes) / 2 + stream.between(-0.02, 0.02, lobes.shape)
        elbows[:, 1] -= 0.15 * (lobes - forks)[:, 1]
        girths = self.trunk * np.interp(heights, spine[:, 1], TRUNK_GIRTH)[:, None]
        limbs = np.stack([forks, elbows, lobes], axis=1)
        stub = bark._replace(height=bark.height // 2)
        return [
            _trunk(spine, self.trunk * TRUNK_GIRTH, bark),
            tubes(limbs, girths * (0.58, 0.36, 0.1), 4, np.array(0.9), stub),
        ]

    def _leaves(
        self, lobes: Floats, middle: Floats, radii: Floats, cell: Cell, stream: Stream
    ) -> Patches:
        count, squash = self.lobes * self.cards, np.array([1, 1 - self.flatness, 1])
        hubs = lobes.repeat(self.cards, axis=0)
        ways = normalised(stream.between(-1, 1, (count, 3)) + 0.35 * (hubs - middle) / radii)
        facing = normalised(ways + stream.between(-0.7, 0.7, (count, 3)) + UP * 2.5 * self.flatness)
        rights = normalised(np.cross(ways + stream.between(-0.4, 0.4, (count, 3)), facing))
        ups = np.cross(facing, rights)
        sizes = self.card * stream.between(0.8, 1.2, (count, 1))
        points = cards(
            hubs + (ways * squash * 0.42 - ups * 0.45) * sizes, ups * sizes, rights * sizes
        )
        in_crown = (points - middle) / radii
        in_lobe = (points - hubs[:, None, None]) / self.card
        depth = np.sqrt((in_crown**2).sum(axis=-1, keepdims=True)).clip(0, 1.1)
        shades = (
            0.38 + 0.48 * depth**2 + 0.18 * in_crown[..., 1:2] + 0.16 * in_lobe[..., 1:2]
        ).clip(0.33, 1)
        hues = 1 - stream.uniform((self.lobes, 3)).repeat(self.cards, axis=0) * (0.2, 0.1, 0.25)
        normals = in_crown + 0.7 * in_lobe + UP * (SKY + self.flatness)
        return Patches(points, normals, shades * hues[:, None, None], cell, is_thin=True)


class Spire(NamedTuple):
    """A conifer, whose boughs wind up a straight trunk."""

    trunk: float
    base: float
    spread: float
    boughs: int = 104
    droop: float = 0.4

    def grow(self, leaves: Cell, bark: Cell, stream: Stream) -> list[Patches]:
        shares = np.linspace(0, 1, self.boughs)[:, None] ** 0.85
        out = outward(np.arange(self.boughs) * GOLDEN_TURN + stream.between(0, 0.08, self.boughs))
        reach = self.spread * (1.1 - shares) * stream.between(0.78, 1.1, shares.shape) + 0.02
        slopes = (
            -self.droop
            + 0.5 * shares
            + 1.6 * shares**14
            + stream.between(-0.12, 0.12, shares.shape)
        )
        feet = UP * (self.base + (0.95 - self.base) * shares)
        spines = np.stack([feet, feet + (out + UP * slopes) * reach], axis=1)
        points = _ribbons(spines, np.cross(out, UP) * (0.4 * reach + 0.012), -0.36 * reach - 0.015)
        tips = np.array([0.38, 1.0])[:, None, None] * stream.between(0.8, 1, (self.boughs, 1, 1, 1))
        normals = normalised(points * (1, 0, 1) + 0.02 * out[:, None, None]) + UP * (SKY + 0.2)
        return [
            _trunk(_spine(0.97, 0.002, stream), self.trunk * TRUNK_GIRTH, bark),
            Patches(points, normals, tips * (0.85 + 0.15 * shares[:, None, None]), leaves, True),
        ]


class Rosette(NamedTuple):
    """Fronds that arch from one point: a palm, or with no trunk a fern."""

    trunk: float
    base: float  # the height of that point
    spread: float  # a frond's length
    fronds: int = 20
    lean: float = 0
    width: float = 0.2  # half a frond's, as a share of its length
    lowest: float = -0.06  # the turns above level at which the oldest frond sets out

    def grow(self, leaves: Cell, bark: Cell, stream: Stream) -> list[Patches]:
        spine = _spine(self.base, 0.003, stream)
        spine[:, 0] += self.lean * TRUNK_RINGS**2
        ages = np.linspace(1, 0, self.fronds)[:, None, None]
        out = outward(np.arange(self.fronds) * GOLDEN_TURN + stream.between(0, 0.05, self.fronds))
        pitches = (
            2 * np.pi * (0.22 + (self.lowest - 0.22) * ages - np.linspace(0, 0.19, 4)[:, None])
        )
        lengths = self.spread * stream.between(0.85, 1.1, ages.shape)
        steps = (out[:, None] * np.cos(pitches) + UP * np.sin(pitches)) * lengths / 4
        ribs = spine[-1] + np.pad(steps, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
        half = self.width * lengths[:, 0]
        points = _ribbons(ribs, np.cross(out, UP) * half, -0.4 * half)
        light = np.linspace(0.55, 1, 5)[:, None, None] * (
            1 - ages[..., None] ** 2 * (0.1, 0.35, 0.45)
        )
        normals = (points - spine[-1]) / self.spread + UP * (SKY + 0.3)
        fronds = Patches(points, normals, light, leaves, is_thin=True)
        girths = self.trunk * np.array([1.7, 1.4, 1.1, 0.95, 0.85, 0.8, 0.8])
        return [_trunk(spine, girths, bark), fronds] if self.trunk else [fronds]


class Cactus(NamedTuple):
    trunk: float
    arms: int = 3

    def grow(self, leaves: Cell, bark: Cell, stream: Stream) -> list[Patches]:
        girths = self.trunk * np.array([0.8, 0.95, 1, 1, 0.9, 0.6, 0.02])
        stem = UP * np.array([ROOT, 0.1, 0.4, 0.8, 0.95, 0.988, 1])[:, None]
        out = outward((np.arange(self.arms) + stream.between(0, 0.4, self.arms)) / self.arms)
        reach = np.array([0, 0.12, 0.18, 0.195, 0.195, 0.195, 0.195])[:, None]
        rise = np.array([0, 0.01, 0.07, 0.16, 0.3, 0.33, 0.34])[:, None]
        feet = stream.between(0.28, 0.52, (self.arms, 1, 1))
        arms = out[:, None] * reach + UP * (feet + rise)
        return [_trunk(stem, girths, bark), tubes(arms, 0.72 * girths, 7, np.array(1.0), bark)]


def _spine(top: float, crookedness: float, stream: Stream) -> Floats:
    sway = stream.between(-crookedness, crookedness, (len(TRUNK_RINGS), 3)) * (1, 0, 1)
    spine: Floats = UP * top * TRUNK_RINGS[:, None] + (sway * (TRUNK_RINGS > 0.2)[:, None]).cumsum(
        0
    )
    return spine


def _trunk(spine: Floats, radii: Floats, bark: Cell) -> Patches:
    rooted, girths = (
        np.vstack([UP * min(ROOT, spine[0, 1] - 0.01), spine]),
        np.append(1.2 * radii[0], radii),
    )
    return tubes(rooted[None], girths[None], 7, np.array(1.0), bark)


def _ribbons(ribs: Floats, rights: Floats, sags: Floats) -> Floats:
    """Strips along lines, which are folded like a roof."""
    sides = np.array([-1.0, 0.0, 1.0])[:, None]
    wings = sides * rights[:, None] + np.abs(sides) * (UP * sags)[:, None]
    points: Floats = ribs[:, :, None] + wings[:, None]
    return points


Plant = Crown | Spire | Rosette | Cactus
