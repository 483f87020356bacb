import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, busy, dice, element, load, python, settle, wait } from "./page.mjs";

const { Camera } = await load("map-camera.js");
const ISLE = { bounds: [0, 0, 1], spans: [1 / 64, 1] };
const OCEAN = { bounds: [], spans: [1 / 64, 2] };

function cameraOn(limits, surface = element(600, 400)) {
  const camera = new Camera({ ...limits }, surface, () => {});
  camera.goHome();
  return camera;
}
const view = ({ x, y, span }) => [x, y, span];

test("the span is that of the shorter side", () => {
  const camera = cameraOn(ISLE);
  assertNear([...camera.toMap([100, 0]), ...camera.toMap([500, 400])], [0, 0, 1, 1]);
  assert.deepEqual(camera.model.viewport, [0.5, 0.5, 1, 600, 400]);
});

test("a zoom leaves the place under the pointer where it is, even at the limits", () => {
  const [camera, roll] = [cameraOn(OCEAN), dice(7)];
  for (let turn = 0; turn < 200; turn++) {
    const onScreen = [600 * roll(), 400 * roll()];
    const place = camera.toMap(onScreen);
    camera.zoom(2 ** (8 * roll() - 4), place);
    assertNear(camera.toScreen(place), onScreen);
    assert.ok(camera.span >= 1 / 64 && camera.span <= 2);
  }
});

test("the middle stays on an island's map, while the ocean has no edge", () => {
  const [isle, ocean] = [cameraOn(ISLE), cameraOn(OCEAN)];
  for (const camera of [isle, ocean]) camera.pan(4000, -400);
  assertNear(view(isle), [1, 0, 1]);
  assertNear(view(ocean), [10.5, -0.5, 1]);
});

test("zooming right out centres the whole map, from a tile too", () => {
  const camera = cameraOn({ bounds: [-1, -3, 4], spans: [1 / 16, 4] });
  camera.zoom(100, [0.1, 0.9]);
  assertNear(view(camera), [1, -1, 4]);
});

test("a linked view outlasts limits that arrive after it", () => {
  const camera = cameraOn(ISLE);
  camera.moveTo(7, -2, 1.5);
  Object.assign(camera.model, OCEAN);
  camera.refresh();
  assertNear(view(camera), [7, -2, 1.5]);
});

test("a hidden map tells Python of no viewport", () => {
  assert.equal(cameraOn(ISLE, element(0, 0)).model.viewport, undefined);
});

test("a run of moves writes one link, and the page is busy until then", async () => {
  const camera = cameraOn(OCEAN);
  for (let move = 0; move < 4; move++) {
    camera.pan(100, 0);
    camera.rest();
    wait(100);
  }
  assert.deepEqual([python.heard, busy.size], [[], 1]);
  wait(50);
  await settle();
  assert.deepEqual([python.heard, busy.size], [[["rest", 1.5, 0.5, 1]], 0]);
});
