import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, dice, load } from "./page.mjs";

const { BODY, Footing } = await load("terrain/footing.js");
const { WHOLE, chooseQuarters, gridOf, heightOn } = await load("terrain/grid.js");
const { scatterTufts } = await load("terrain/grass.js");
const { Walker } = await load("terrain/walker.js");

function patchOf(height, { x = 0, z = 0, width = 100, side = 11, walls = [], circles = [], decks = [], ...more } = {}) {
  const along = (index) => (index / (side - 1) - 0.5) * width;
  const heights = Float32Array.from({ length: side * side }, (_, at) => height(along(at % side), along(Math.floor(at / side))));
  const [w, c, d] = [walls, circles, decks].map((rows) => new Float32Array(rows.flat(2)));
  return { x, z, width, side, heights, parts: [{ walls: w, circles: c, decks: d }], ...more };
}

function footingOf(...patches) {
  const footing = new Footing();
  footing.use(patches, true);
  return footing;
}

const level = (more) => footingOf(patchOf(() => 5, more));
const placeOf = ({ x, y, z }) => [x, y, z];

function* trianglesOf({ positions, triangles }, count) {
  for (let at = 0; at < count; at += 3) yield [0, 1, 2].map((corner) => positions.subarray(3 * triangles[at + corner]).slice(0, 3));
}

for (const side of [4, 9, 16]) {
  test(`the height underfoot is that of the triangles drawn, ${side} across`, () => {
    const roll = dice(side);
    const patch = patchOf(() => 30 * roll(), { side });
    const grid = gridOf(patch);
    let area = 0;
    for (const [a, b, c] of trianglesOf(grid, grid.ends[3])) {
      const shares = [roll(), roll(), roll()].map((share, _, all) => share / (all[0] + all[1] + all[2]));
      const [x, y, z] = [0, 1, 2].map((axis) => a[axis] * shares[0] + b[axis] * shares[1] + c[axis] * shares[2]);
      assert.ok(Math.abs(heightOn(patch, x, z) - y) < 1e-3);
      area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2; // positive if it faces up
    }
    assert.equal(Math.round(area), 100 * 100);
  });
}

test("any choice of quarters is closed all round by its skirts, so no crack can open", () => {
  const roll = dice(7);
  const grid = gridOf(patchOf(() => roll(), { side: 9 }), -50);
  for (let mask = 1; mask <= WHOLE; mask++) {
    const triangles = new Uint32Array(grid.triangles.length);
    const open = new Set();
    for (const corners of trianglesOf({ ...grid, triangles }, chooseQuarters(grid.triangles, grid.ends, mask, triangles))) {
      corners.forEach((from, index) => {
        const to = corners[(index + 1) % 3];
        if (Math.max(from[1], to[1]) > -50 && !open.delete(`${to} ${from}`)) open.add(`${from} ${to}`);
      });
    }
    assert.deepEqual([...open], []);
  }
});

test("the finest patch is the one underfoot, far out too", () => {
  const far = 4e9;
  const footing = footingOf(patchOf(() => 5, { x: far }), patchOf((x) => 9 + x / 10, { x: far + 25, z: 25, width: 50 }));
  assertNear([footing.floorAt(far - 1, 10), footing.floorAt(far + 26, 10)], [5, 9.1]);
});

test("a walker wades, and then floats in the sea or a lake", () => {
  const lake = patchOf(() => 5, { x: 100, levels: new Float32Array(121).fill(20) });
  const footing = footingOf(patchOf((x) => x / 10), lake);
  assertNear([-5, -40, -500, 100].map((x) => footing.floorAt(x, 0)), [-0.5, -BODY.afloat, -BODY.afloat, 20 - BODY.afloat]);
});

test("a wall stops a walker, who slides along it", () => {
  const footing = level({ walls: [[0, 0, 20, 0.05, 0, 5, 8]] });
  assertNear(placeOf(footing.walk({ x: 0, y: 5, z: 3 }, 0, -30)), [0, 5, 0.05 + BODY.radius]);
  assertNear(placeOf(footing.walk({ x: 0, y: 5, z: 3 }, 10, -10)), [10, 5, 0.05 + BODY.radius]);
});

test("a wall turns as a model does: anticlockwise from above", () => {
  const footing = level({ walls: [[0, 0, 10, 1, Math.PI / 4, 5, 8]] });
  assertNear(placeOf(footing.freePlace(5, 5)), [5, 5, 5]);
  assert.notEqual(footing.freePlace(5, -5).z, -5);
});

test("a trunk is walked round, and what is overhead or underfoot stops nobody", () => {
  const footing = level({ circles: [[0.1, 5, 0, 0.4, 12]], walls: [[0, -4, 9, 1, 0, 7.5, 9], [0, -7, 9, 1, 0, 2, 5.1]] });
  const { x, z } = footing.walk({ x: 0, y: 5, z: 3 }, 0, -14);
  assert.ok(x < -0.6 && z < -9);
});

test("a bridge is walked over from its ramp, and swum under from the side", () => {
  const strip = (west, low, east, high) => [
    [[west, low, -2], [west, low, 2], [east, high, -2]],
    [[east, high, -2], [west, low, 2], [east, high, 2]],
  ];
  const footing = footingOf(patchOf((x) => (x < -15 ? 1 : -3), { decks: [...strip(-26, 0.8, -16, 3), ...strip(-16, 3, 20, 3)] }));
  assertNear(placeOf(footing.walk({ x: -30, y: 1, z: 0 }, 30, 0)), [0, 3, 0]);
  assertNear(placeOf(footing.walk({ x: 0, y: -BODY.afloat, z: 9 }, 0, -9)), [0, -BODY.afloat, 0]);
  assert.equal(footing.freePlace(0, 0).y, 3);
});

test("in a crowded town nobody begins in a wall or ever gets into one", () => {
  const roll = dice(3);
  const walls = Array.from({ length: 60 }, () => [80 * roll() - 40, 80 * roll() - 40, 1 + 4 * roll(), 0.1 + 3 * roll(), 7 * roll(), 5, 9]);
  const isInside = ({ x, z }) =>
    walls.some(([east, south, length, depth, turn]) => {
      const [away, bearing] = [Math.hypot(x - east, z - south), Math.atan2(south - z, x - east) - turn];
      return Math.abs(away * Math.cos(bearing)) < length + 0.2 && Math.abs(away * Math.sin(bearing)) < depth + 0.2;
    });
  const walker = new Walker(level({ walls }));
  walker.bounds = [-45, -45, 90];
  let travelled = 0;
  for (const [x, z] of walls) {
    walker.standAt({ x, z, facing: 7 * roll(), tilt: 0, height: 0 });
    for (let frame = 0; frame < 30; frame++) {
      assert.ok(!isInside(walker));
      const before = { ...walker };
      walker.advance({ ahead: 1, hurry: 1, turn: roll() }, 0.25 * roll());
      travelled += Math.hypot(walker.x - before.x, walker.z - before.z);
    }
  }
  assert.ok(travelled > 1200);
});

test("a walker goes where it faces, and stays within the map", () => {
  const walker = new Walker(level());
  walker.bounds = [-50, -50, 100];
  walker.standAt({ x: 0, z: 0, facing: Math.PI / 2, tilt: 1, height: 0 });
  walker.advance({ ahead: 1 }, 2);
  walker.advance({ right: 1 }, 2);
  assertNear(placeOf(walker.eye), [7, 6.7, 7]);
  walker.advance({ ahead: 1, hurry: 1 }, 60);
  assert.equal(walker.x, 50);
});

test("a link's height of flight is kept while the ground sharpens, and a flight never meets the ground", () => {
  const footing = level();
  const walker = new Walker(footing);
  walker.standAt({ x: 0, z: 0, facing: 0, tilt: -1.4, height: 30 });
  footing.use([patchOf(() => 12)], true);
  walker.settle();
  assert.equal(walker.y, 42);
  walker.advance({ ahead: 1 }, 3);
  assert.equal(walker.y, 14);
  walker.fly(false);
  assert.deepEqual([walker.y, walker.height], [12, 0]);
});

test("tufts are as dense as their cover says, and stay put as the walker moves", () => {
  const cover = Uint8Array.from({ length: 4 * 100 }, (_, at) => (at % 4 === 1 && (at >> 2) % 10 >= 5 ? 128 : 0));
  const footing = footingOf(patchOf((x) => x / 4, { tuftCover: [10, 10, cover] }));
  const around = (x, reach) => {
    const tufts = [];
    scatterTufts(footing, { x, z: 0 }, reach, 1, { height: 1, mostPerSquareMetre: 2 }, (...tuft) => tufts.push(tuft));
    return tufts;
  };
  const tufts = around(0, 30);
  assert.ok(Math.abs(tufts.length / ((Math.PI * 30 ** 2) / 2) - 1) < 0.1);
  assert.ok(tufts.every(([x, y]) => x >= 0 && Math.abs(y - x / 4) < 1e-4));
  const known = new Set(tufts.map(String));
  assert.ok(around(9, 15).every((tuft) => known.has(String(tuft))));
});
