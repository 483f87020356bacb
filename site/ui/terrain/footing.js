// What a walker stands on and bumps into. Lengths are metres: x east, y up from the sea, z south.
import { heightOn, nearestSample } from "./grid.js";

export const BODY = { radius: 0.35, height: 1.8, step: 0.7, afloat: 0.8 }; // a swimmer's feet are so far under water
const LONGEST_STEP = BODY.radius / 2; // so that no wall is thin enough to be stepped through
const NEARBY = 12; // within which obstacles are picked out, so that a step tries only a few
const SEARCH = { spacing: 0.5, farthest: 60 }; // for a free place
const TOUCHING = 1e-3;

export class Footing {
  #patches = [];
  #hasSea = false;
  #near;

  /** Each patch has a place, a grid of heights, and `parts`: the obstacles of the quarters that are drawn. */
  use(patches, hasSea) {
    this.#patches = [...patches].sort((one, other) => one.width - other.width);
    this.#hasSea = hasSea;
    this.#near = undefined;
  }

  /** The finest, which is the one that is drawn there. */
  patchAt(x, z) {
    return this.#patches.find((patch) => 2 * Math.max(Math.abs(x - patch.x), Math.abs(z - patch.z)) <= patch.width);
  }

  groundAt(x, z) {
    const patch = this.patchAt(x, z);
    return patch ? heightOn(patch, x - patch.x, z - patch.z) : -Infinity;
  }

  /** Of the ground, or of the water over it. */
  surfaceAt(x, z) {
    return Math.max(this.groundAt(x, z), this.#waterAt(x, z));
  }

  /** Where feet come to rest. A deck counts only if it is no more than a step above where they are. */
  floorAt(x, z, feet = Infinity) {
    let floor = Math.max(this.groundAt(x, z), this.#waterAt(x, z) - BODY.afloat);
    const reach = Math.max(feet, floor) + BODY.step;
    for (const deck of this.#around(x, z).decks) {
      const height = heightOnDeck(deck, x, z);
      if (height > floor && height <= reach) floor = height;
    }
    return floor;
  }

  /** Where someone on foot ends up who makes for a place, sliding along whatever is in the way. */
  walk(from, east, south) {
    const steps = Math.max(Math.ceil(Math.hypot(east, south) / LONGEST_STEP), 1);
    let { x, y, z } = from;
    for (let step = 0; step < steps; step++) {
      const next = { x: x + east / steps, y, z: z + south / steps };
      for (let tries = 0; tries < 4 && this.#pushOut(next); tries++);
      if (this.#pushOut({ ...next })) break; // wedged in a corner
      ({ x, z } = next);
      y = this.floorAt(x, z, y);
    }
    return { x, y, z };
  }

  /** The nearest place to stand that is in no wall or trunk. */
  freePlace(x, z, feet) {
    for (let radius = 0; radius < SEARCH.farthest; radius += SEARCH.spacing) {
      const count = Math.ceil((2 * Math.PI * radius) / SEARCH.spacing) || 1;
      for (let index = 0; index < count; index++) {
        const angle = (2 * Math.PI * index) / count;
        const place = { x: x + radius * Math.sin(angle), z: z + radius * Math.cos(angle) };
        place.y = this.floorAt(place.x, place.z, feet);
        if (!this.#pushOut({ ...place })) return place;
      }
    }
    return { x, y: this.floorAt(x, z, feet), z };
  }

  #waterAt(x, z) {
    const patch = this.patchAt(x, z);
    const fresh = patch?.levels?.[nearestSample(patch.side, patch.width, x - patch.x, z - patch.z)];
    return Math.max(fresh ?? -Infinity, this.#hasSea || !patch ? 0 : -Infinity);
  }

  /** Move a place out of all that it is in, and say whether it was in anything. */
  #pushOut(place) {
    let wasIn = false;
    for (const wall of this.#around(place.x, place.z).walls) {
      if (place.y + BODY.height < wall.bottom || place.y + BODY.step / 2 > wall.top) continue;
      const { gap, x, z } = wayOut(wall, place);
      if (gap > BODY.radius - TOUCHING) continue;
      place.x += x * (BODY.radius - gap);
      place.z += z * (BODY.radius - gap);
      wasIn = true;
    }
    return wasIn;
  }

  #around(x, z) {
    if (this.#near && Math.hypot(x - this.#near.x, z - this.#near.z) < NEARBY / 2) return this.#near;
    const near = (this.#near = { x, z, walls: [], decks: [] });
    for (const patch of this.#patches) {
      const isNear = (east, south, size) => Math.hypot(patch.x + east - x, patch.z + south - z) < NEARBY + size;
      const addWall = (east, south, length, depth, turn, bottom, top, radius) => {
        if (!isNear(east, south, length + depth + radius)) return;
        near.walls.push({ x: patch.x + east, z: patch.z + south, length, depth, turn, bottom, top, radius });
      };
      for (const { circles, walls, decks } of patch.parts) {
        eachRow(walls, 7, (row) => addWall(...row, 0));
        for (let at = 0; at < circles.length; at += 5) {
          const foot = circles[at + 1];
          addWall(circles[at], circles[at + 2], 0, 0, 0, foot - BODY.height, foot + circles[at + 4], circles[at + 3]);
        }
        eachRow(decks, 9, (row) => {
          const size = Math.hypot(row[3] - row[0], row[5] - row[2]) + Math.hypot(row[6] - row[0], row[8] - row[2]);
          if (isNear(row[0], row[2], size)) near.decks.push({ x: patch.x, z: patch.z, corners: row });
        });
      }
    }
    return near;
  }
}

function eachRow(numbers, length, use) {
  for (let at = 0; at < numbers.length; at += length) use(numbers.subarray(at, at + length));
}

/** How far a place is from a turned box with rounded corners, and the direction away. A trunk is all corner. */
function wayOut(wall, place) {
  const [cos, sin] = [Math.cos(wall.turn), Math.sin(wall.turn)];
  const [east, south] = [place.x - wall.x, place.z - wall.z];
  const [along, across] = [east * cos - south * sin, east * sin + south * cos];
  const [pastEnd, pastSide] = [Math.abs(along) - wall.length, Math.abs(across) - wall.depth];
  const isByCorner = pastEnd > 0 && pastSide > 0;
  const gap = isByCorner ? Math.hypot(pastEnd, pastSide) : Math.max(pastEnd, pastSide);
  const away = isByCorner ? [pastEnd / gap, pastSide / gap] : pastEnd > pastSide ? [1, 0] : [0, 1];
  const [u, v] = [away[0] * (Math.sign(along) || 1), away[1] * (Math.sign(across) || 1)];
  return { gap: gap - wall.radius, x: u * cos + v * sin, z: v * cos - u * sin };
}

/** Of a triangle, or NaN beside it. */
function heightOnDeck({ x, z, corners: [ax, ay, az, bx, by, bz, cx, cy, cz] }, east, south) {
  const [px, pz] = [east - x - ax, south - z - az];
  const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az);
  const b = (px * (cz - az) - pz * (cx - ax)) / area;
  const c = (pz * (bx - ax) - px * (bz - az)) / area;
  return Math.min(b, c, 1 - b - c) >= -TOUCHING ? ay + b * (by - ay) + c * (cy - ay) : NaN;
}
