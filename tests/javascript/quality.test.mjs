import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.mjs";

const { LEVELS, Quality } = await load("terrain/quality.js");

/** The level after ten seconds, if a frame takes `time(level, frame)` milliseconds. */
function settled(time, held = null) {
  const quality = new Quality(true);
  quality.hold(held);
  for (let [clock, frame] = [0, 0]; clock < 10_000; frame++) {
    const milliseconds = time(quality.index, frame);
    quality.note(milliseconds);
    clock += milliseconds;
  }
  return quality.index;
}

test("a quick device keeps the best, even at 30 frames a second or with hitches", () => {
  assert.equal(settled(() => 33.4), 0);
  assert.equal(settled((_, frame) => (frame % 10 ? 16 : 1500)), 0);
});

test("a slow device steps down until its frames are quick, and no further", () => {
  assert.equal(settled((level) => 60 / 2 ** level), 1);
  assert.equal(settled((level) => 300 / 2 ** level), 3);
  assert.equal(settled(() => 2000), LEVELS.length - 1);
});

test("a level that is held stays, and text that names none holds nothing", () => {
  assert.equal(settled(() => 500, "High"), 1);
  for (const text of ["", "0", "Ultra"]) assert.equal(settled(() => 2000, text), LEVELS.length - 1);
});

test("with no GPU it starts at the lowest, and nothing moves by itself at any level", () => {
  const quality = new Quality(false);
  assert.equal(quality.level.name, "Lowest");
  quality.hold("Best");
  assert.deepEqual([quality.index, quality.isLively], [0, false]);
});

test("no level asks for more of anything than the one before", () => {
  LEVELS.slice(1).forEach((level, index) => {
    const amounts = ({ pixels, shadows, grass, trees, close, tile, sharp }) => [pixels, shadows, grass, trees, close, tile * sharp];
    assert.ok(amounts(level).every((amount, at) => amount <= amounts(LEVELS[index])[at]), level.name);
  });
});
