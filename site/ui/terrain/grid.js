// The triangles of a patch's ground. Squares are split from north-east to south-west, as in skerry/scene/mesh.py.

/** A patch is drawn by quarters: north-west, north-east, south-west, south-east. A mask has a bit for each. */
export const WHOLE = 0b1111;

/** Of a place that is measured from the patch's centre. */
export const quarterAt = (x, z) => (x >= 0) + 2 * (z >= 0);

/** The height of the very triangles that `gridOf` makes, at a place measured from the patch's centre. */
export function heightOn({ heights, side, width }, x, z) {
  const last = side - 1;
  const across = Math.min(Math.max((x / width + 0.5) * last, 0), last);
  const down = Math.min(Math.max((z / width + 0.5) * last, 0), last);
  const column = Math.min(Math.floor(across), last - 1);
  const row = Math.min(Math.floor(down), last - 1);
  const [east, south, first] = [across - column, down - row, row * side + column];
  const [ne, sw] = [heights[first + 1], heights[first + side]];
  if (east + south < 1) return heights[first] * (1 - east - south) + ne * east + sw * south;
  return heights[first + side + 1] * (east + south - 1) + sw * (1 - east) + ne * (1 - south);
}

/** The sample of a grid over the patch that is nearest to a place. */
export function nearestSample(side, width, x, z) {
  const along = (at) => Math.min(Math.max(Math.round((at / width + 0.5) * (side - 1)), 0), side - 1);
  return along(z) * side + along(x);
}

/**
 * Positions, and triangles in runs, which `ends` parts and the quarters take in turn.
 * A skirt hangs from the rim of each quarter to `bottom`,
 * if that is given, and closes the gap to a coarser neighbour. `sources` gives the sample that each of its vertices hangs from.
 */
export function gridOf({ heights, side, width }, bottom) {
  const [last, half, samples] = [side - 1, (side - 1) >> 1, side * side];
  const sources = [];
  const positions = new Float32Array(3 * (samples + 16 * last));
  for (let sample = 0; sample < samples; sample++) {
    positions[3 * sample] = ((sample % side) / last - 0.5) * width;
    positions[3 * sample + 1] = heights[sample];
    positions[3 * sample + 2] = (Math.floor(sample / side) / last - 0.5) * width;
  }
  const hang = (sample) => {
    const top = samples + sources.push(sample, sample) - 2;
    for (const vertex of [top, top + 1]) positions.copyWithin(3 * vertex, 3 * sample, 3 * sample + 3);
    positions[3 * top + 4] = bottom;
    return top;
  };
  const triangles = new Uint32Array(6 * last * (last + 8));
  let count = 0;
  const addSquare = (nw, sw, ne, se) => {
    triangles[count] = nw;
    triangles[count + 1] = triangles[count + 4] = sw;
    triangles[count + 2] = triangles[count + 3] = ne;
    triangles[count + 5] = se;
    count += 6;
  };
  const addSurface = ([north, south, west, east]) => {
    for (let row = north; row < south; row++) {
      for (let at = row * side + west; at < row * side + east; at++) addSquare(at, at + side, at + 1, at + side + 1);
    }
    return count;
  };
  const addSkirt = ([north, south, west, east]) => {
    const legs = [[side, south - north], [1, east - west], [-side, south - north], [-1, east - west]];
    let sample = north * side + west;
    const rim = legs.flatMap(([step, length]) => Array.from({ length }, () => hang((sample += step))));
    rim.forEach((top, index) => addSquare(rim.at(index - 1), rim.at(index - 1) + 1, top, top + 1));
    return count;
  };
  const halves = [[0, half], [half, last]];
  const quarters = halves.flatMap((rows) => halves.map((columns) => [...rows, ...columns]));
  // Skirts come last, when the ground already hides nearly all of them.
  const ends = [...quarters.map(addSurface), ...(bottom === undefined ? [] : quarters.map(addSkirt))];
  return { positions, triangles, ends, sources };
}

/** Write the triangles of the quarters in `mask` to the start of `shown`, and return how many corners that is. */
export function chooseQuarters(triangles, ends, mask, shown) {
  let count = 0;
  ends.forEach((end, run) => {
    if (!(mask & (1 << run % 4))) return;
    const some = triangles.subarray(ends[run - 1] ?? 0, end);
    shown.set(some, count);
    count += some.length;
  });
  return count;
}
