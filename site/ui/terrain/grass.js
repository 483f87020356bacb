// Where tufts stand round the walker. They lie on a jittered lattice, so each stays put as the walker moves.
import { heightOn, nearestSample } from "./grid.js";

/** From 0 to 1, and the same whenever it is asked for. */
function luck(column, row, salt) {
  let bits = Math.imul(column, 0x9e3779b1) ^ Math.imul(row + 0x632be5ab, 0x85ebca6b) ^ Math.imul(salt + 1, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** Call `add` with x, y, z, size, turn and brightness for each tuft of one kind within `reach` of a place. */
export function scatterTufts(footing, { x, z }, reach, kind, { height, mostPerSquareMetre }, add) {
  const spacing = mostPerSquareMetre ** -0.5;
  for (let row = Math.floor((z - reach) / spacing); row * spacing < z + reach; row++) {
    const halfChord = Math.sqrt(Math.max(reach ** 2 - (row * spacing - z) ** 2, 0));
    for (let column = Math.floor((x - halfChord) / spacing); column * spacing < x + halfChord; column++) {
      const east = (column + luck(column, row, 4 * kind)) * spacing;
      const south = (row + luck(column, row, 4 * kind + 1)) * spacing;
      const patch = footing.patchAt(east, south);
      if (!patch?.tuftCover) continue;
      const [side, , cover] = patch.tuftCover;
      const sample = nearestSample(side, patch.width, east - patch.x, south - patch.z);
      if (255 * luck(column, row, 4 * kind + 2) >= cover[4 * sample + kind]) continue;
      const variety = luck(column, row, 4 * kind + 3);
      const y = heightOn(patch, east - patch.x, south - patch.z);
      add(east, y, south, height * (0.7 + 0.6 * variety), (997 * variety) % (2 * Math.PI), 0.85 + ((61 * variety) % 0.25));
    }
  }
}
