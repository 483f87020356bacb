"""A tile of a landscape, made block by block so that a large one needs little memory."""

from typing import NamedTuple

import numpy as np

from skerry.climates.climate import Climate
from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.editions import Edition
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.tile.mosaic import CoarseIsland, Mosaic
from skerry.ground.record import Cover, Ground
from skerry.ground.scale import Scale
from skerry.ground.surroundings import Surroundings
from skerry.ground.water import IN_BEDS
from skerry.pieces import Pieces, finish
from skerry.portable.fields import Field
from skerry.portable.lattice import Reader, Samples, Square
from skerry.settings.tiles import Tile

BLOCK = 540  # the most samples across a block
STEPS = 2**24  # from height 0 to 1
STAGE_SIDE = 129
SURROUNDINGS = 40  # coarse cells on which a tile's detail and its shadows may depend


def samples_of(tile: Tile, size: int) -> Samples:
    gaps = size - 1
    return Samples(Square(tile.y * gaps, tile.x * gaps, size), gaps << tile.zoom)


def reach_of(samples: Samples, scale: Scale, step: int) -> Square:
    """The nodes that a tile needs, on the grid that has every `step`th coarse one."""
    return Reader(samples, scale.cells // step).square.widened(SURROUNDINGS // step)


class TileMaker(NamedTuple):
    """What the tiles of one world share."""

    edition: Edition
    step: int  # of the coarse grid
    noise: Noise
    conditions: Conditions
    climate: Climate
    sea_level: float

    def mosaic(self, samples: Samples, islands: list[CoarseIsland]) -> Mosaic:
        reach = reach_of(samples, self.conditions.scale, self.step)
        return Mosaic(islands, reach, self.step, self.noise, self.conditions)

    def ground(self, samples: Samples, mosaic: Mosaic) -> Ground:
        return finish(self.ground_in_pieces(samples, mosaic))

    def ground_in_pieces(self, samples: Samples, mosaic: Mosaic) -> Pieces[Ground]:
        whole = samples.square.widened(1)  # a sample more all round, so that slopes have no seam
        heights = np.empty((whole.side, whole.side), np.float32)
        depth, sediment, water, flow = (np.empty_like(heights) for _ in range(4))
        for block in blocks(whole):
            where, part = block.within(whole), Samples(block, samples.per_map)
            fine = self.edition.add_detail(part, mosaic, self.noise, self.conditions)
            yield 0.3
            made = self.edition.finish_surface(fine, part, mosaic)
            yield 0.6
            heights[where] = ground = self._in_heights(made.ground_m)
            depth[where] = self._in_heights(made.water_level_m) - ground
            sediment[where] = made.sediment_m * (1 / self.conditions.scale.relief_m)
            water[where], flow[where] = made.water * (depth[where] > 0), made.flow

        inner, fields = (slice(1, -1),) * 2, mosaic.fields
        coarse = {
            name: self._in_heights(getattr(fields, f"{name}_m"))
            for name in ("ground", "qubit", "tartan")
        }
        if self.edition.has_bedrock:
            yield 0.7
            around = Samples(mosaic.square, mosaic.cells)
            coarse["bedrock"] = self.conditions.bedrock.hardness(around)
            yield 0.9
        surroundings = Surroundings(
            rim=np.stack([heights[0], heights[-1], heights[:, 0], heights[:, -1]]),
            square=mosaic.square,
            cells=mosaic.cells,
            coarse={**coarse, "rain": fields.rain, "sand": fields.beaches, "flow": fields.flow},
        )
        return Ground(
            heights[inner].astype(np.float64),  # so that callers' arithmetic rounds as ours does
            water[inner],
            layers={"depth": depth[inner], "flow": flow[inner], "sediment": sediment[inner]},
            water_kind=IN_BEDS,
            cover=Cover.CLIMATE,
            climate=self.climate,
            scale=self.conditions.scale,
            edition=self.edition.number,
            is_settled=True,
            is_endless=self.conditions.has_neighbours,
            surroundings=surroundings,
        )

    def _in_heights(self, metres: Field) -> Field:
        """In whole steps, so that ground and depth add up to a lake's level without rounding."""
        heights: Field = np.rint(
            metres * (STEPS / self.conditions.scale.relief_m) + self.sea_level * STEPS
        )
        heights *= 1 / STEPS
        return heights.clip(0, 1)


def stages_of(samples: Samples, ground: Ground) -> dict[str, Field]:
    """A tile's coarse heights after the two circuits."""
    if not (around := ground.surroundings):
        return {}
    reader = Reader(_thinned(samples, STAGE_SIDE), around.cells)
    near = reader.square.within(around.square)
    return {name: reader.linear(around.coarse[name][near]) for name in ("qubit", "tartan")}


def blocks(square: Square) -> list[Square]:
    """Equal squares that cover a larger one. The last ones may overlap those before."""
    count = -(-square.side // BLOCK)
    side = -(-square.side // count)
    starts = [min(number * side, square.side - side) for number in range(count)]
    return [
        Square(square.top + down, square.left + across, side)
        for down in starts
        for across in starts
    ]


def _thinned(samples: Samples, side: int) -> Samples:
    (top, left, _), gaps = samples.square, samples.square.side - 1
    zoom = (samples.per_map // gaps).bit_length() - 1
    return samples_of(Tile(zoom, left // gaps, top // gaps), side)
