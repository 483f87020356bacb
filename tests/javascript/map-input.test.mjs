import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, busy, element, finger, fire, load, pointer, python, settle, wait } from "./page.mjs";

const { Camera } = await load("map-camera.js");
const { followInput } = await load("map-input.js");
const { WalkHere } = await load("map-walk.js");
const LONG_AFTER = 2000; // milliseconds

/** An island's map, 400 pixels across. */
function map(brush = 0, more = {}) {
  const model = { brush, bounds: [0, 0, 1], spans: [1 / 64, 1], cell: 1 / 32, pointer: [], trail: [], grips: [], card_at: [], ...more };
  const surface = element(400, 400);
  const camera = new Camera(model, surface, () => {});
  camera.goHome();
  const walkButton = element(36, 36);
  followInput(model, surface, camera, new WalkHere(model, camera, surface, walkButton, () => {}), () => {});
  return { model, surface, walkButton, view: () => [camera.x, camera.y, camera.span] };
}

function heard() {
  wait(LONG_AFTER);
  wait(LONG_AFTER);
  return python.heard;
}

test("a click opens its cell once it is too late for a second, even with a shaky hand", async () => {
  const mouse = pointer(map().surface);
  mouse.down(98, 201);
  mouse.move(100, 200);
  mouse.up(100, 200);
  assert.deepEqual([python.heard, busy.size], [[], 1]);
  assert.deepEqual(heard(), [["click", 0.25, 0.5, 12 / 400, true]]);
  await settle();
  assert.equal(busy.size, 0);
});

for (const [name, hand] of Object.entries({ click: pointer, tap: finger })) {
  test(`a double ${name} zooms in on its place and opens nothing`, async () => {
    const { click, down, up } = hand(map().surface);
    click(100, 200);
    wait(300);
    down(100, 200);
    wait(300);
    up(100, 200);
    assert.deepEqual(heard(), [["rest", 0.375, 0.5, 0.5]]);
    await settle();
    assert.equal(busy.size, 0);
  });
}

test("quick clicks far apart are no double click", () => {
  const { click } = pointer(map().surface);
  click(100, 200);
  click(300, 200);
  assert.deepEqual(heard(), [["click", 0.75, 0.5, 12 / 400, true]]);
});

test("a tap only reads a cell, and a later one on the same place opens it", () => {
  const { model, surface } = map();
  for (const x of [300, 100]) {
    finger(surface).click(x, 200);
    assert.deepEqual([heard().pop(), model.pointer], [["click", x / 400, 0.5, 22 / 400, false], [x / 400, 0.5]]);
  }
  finger(surface).click(100, 200);
  assert.deepEqual(heard(), [["click", 0.25, 0.5, 22 / 400, true]]);
});

test("a drag pans, and the next press anywhere first puts the view in the link", () => {
  const mouse = pointer(map().surface);
  mouse.down(200, 200);
  mouse.move(100, 250);
  mouse.up(100, 250);
  pointer(null).down(900, 0);
  assert.deepEqual(python.heard, [["rest", 0.75, 0.375, 1]]);
  assert.equal(heard().length, 1);
});

test("a brush makes one stroke and one step of a drag, and Shift pans instead", () => {
  const { model, surface } = map(0.05);
  for (const shiftKey of [false, true]) {
    const mouse = pointer(surface, { shiftKey });
    mouse.down(100, 100);
    mouse.move(200, 100);
    mouse.up(200, 100);
  }
  const stroke = ["stroke", [[0.25, 0.25], [0.5, 0.25]]];
  assert.deepEqual([heard(), python.steps, model.trail], [[stroke, ["rest", 0.25, 0.5, 1]], [stroke], []]);
});

const PINNING = { is_pinning: true, grips: [[0.25, 0.25]] };

test("with the Places tool a click is sent at once, and is a step unless it is on a place", () => {
  const { click } = pointer(map(0, PINNING).surface);
  click(200, 200);
  click(104, 100);
  const added = ["touch", 0.5, 0.5, 0.03];
  assert.deepEqual([python.heard, python.steps], [[added, ["touch", 0.26, 0.25, 0.03]], [added]]);
});

test("a drag from a place carries it, and a drag from elsewhere pans", () => {
  const hand = finger(map(0, PINNING).surface);
  for (const x of [120, 200]) {
    hand.down(x, 100);
    hand.move(300, 100);
    hand.up(300, 100);
  }
  assert.deepEqual(heard(), [["drop", [0.3, 0.25], [0.75, 0.25], 0.055], ["rest", 0.25, 0.5, 1]]);
});

test("a second finger drops no place", () => {
  const { surface } = map(0, PINNING);
  const [one, other] = [finger(surface), finger(surface, 2)];
  one.down(100, 100);
  one.move(150, 100);
  other.down(300, 100);
  one.move(100, 100);
  one.up(100, 100);
  other.up(300, 100);
  assert.deepEqual(heard().map(([name]) => name), ["rest"]);
});

test("a stroke that the browser cancels is dropped", () => {
  const { model, surface } = map(0.05);
  finger(surface).down(100, 100);
  finger(surface).cancel(100, 100);
  assert.deepEqual([heard(), model.trail], [[], []]);
});

test("a second finger turns a stroke into a pinch", () => {
  const { surface, view } = map(0.05);
  const [one, two] = [finger(surface), finger(surface, 2)];
  one.down(150, 200);
  two.down(250, 200);
  one.move(100, 200);
  two.move(300, 200);
  one.up(100, 200);
  two.up(300, 200);
  assertNear(view(), [0.5, 0.5, 0.5]);
  assert.deepEqual(heard().map(([name]) => name), ["rest"]);
});

for (const offTheMap of [1, 2]) {
  test(`a pinch paints nothing when finger ${offTheMap} is off the map or on its buttons`, () => {
    const { model, surface } = map(0.05);
    const fingers = [1, 2].map((number) => finger(number === offTheMap ? null : surface, number));
    for (const each of fingers) each.down(100, 100);
    for (const each of fingers) each.move(200, 200);
    assert.deepEqual(model.trail, []);
    for (const each of fingers) each.up(200, 200);
    assert.deepEqual(heard(), []);
    finger(surface).click(200, 200);
    assert.deepEqual(heard(), [["stroke", [[0.5, 0.5]]]]);
  });
}

test("fingers that rest beside the map leave a pen's stroke alone", () => {
  const pen = pointer(map(0.05).surface, { pointerType: "pen" });
  pen.down(200, 200);
  for (const number of [1, 2]) finger(null, number).down(500, 500);
  pen.up(200, 200);
  assert.deepEqual(heard(), [["stroke", [[0.5, 0.5]]]]);
});

test("a wheel zooms alike whether it counts pixels or lines, or is a trackpad's pinch", () => {
  const { surface, view } = map();
  const turns = [{ deltaY: -300 }, { deltaY: -10, deltaMode: 1 }, { deltaY: -30, ctrlKey: true }, { deltaY: -30, ctrlKey: true }];
  for (const turn of turns) assert.ok(fire(surface, "wheel", { at: [200, 200], ...turn }));
  assertNear(view(), [0.5, 0.5, 1 / 8]);
});

test("arrows move the cursor over a whole map, and a zoomed map under the cursor", () => {
  const { model, surface, view } = map();
  const press = (key) => fire(surface, "keydown", { key });
  press("ArrowRight");
  assertNear([...model.pointer, ...view()], [17 / 32, 0.5, 0.5, 0.5, 1]);
  for (const key of ["Home", "+", "ArrowUp", "Enter"]) press(key);
  assert.deepEqual(heard(), [["rest", 0.5, 15 / 32, 0.5], ["click", 0.5, 15 / 32, 12 / 800, true]]);
});

test("the browser keeps its own keys", () => {
  const { surface, view } = map();
  for (const keys of [{ key: "Tab" }, { key: "+", ctrlKey: true }, { key: "ArrowLeft", altKey: true }]) {
    assert.equal(fire(surface, "keydown", keys), false);
  }
  assertNear(view(), [0.5, 0.5, 1]);
});

for (const [tool, more] of Object.entries({ "no tool": {}, "a brush": { brush: 0.1 }, "a pin": { is_pinning: true, grips: [[0.25, 0.5]] } })) {
  test(`Walk here takes the next click from ${tool}, and only that one`, () => {
    const { surface, walkButton } = map(0, more);
    fire(walkButton, "click");
    pointer(surface).click(100, 200);
    assert.deepEqual([heard(), python.steps.length, walkButton.ariaPressed], [[["walk", 0.25, 0.5]], 1, false]);
    pointer(surface).click(300, 200);
    assert.notEqual(heard()[1][0], "walk");
  });
}

test("Walk here goes at once to where a finger has tapped", () => {
  const { surface, walkButton } = map();
  finger(surface).click(100, 300);
  wait(LONG_AFTER);
  fire(walkButton, "pointerdown");
  fire(walkButton, "click");
  assert.deepEqual(heard().slice(1), [["walk", 0.25, 0.75]]);
});

test("W walks to the cursor, and Escape or a second press withdraws the question", () => {
  const { surface, walkButton } = map();
  fire(walkButton, "click");
  fire(surface, "keydown", { key: "Escape" });
  assert.equal(walkButton.ariaPressed, false);
  fire(walkButton, "click");
  fire(walkButton, "click");
  assert.equal(walkButton.ariaPressed, false);
  fire(surface, "keydown", { key: "ArrowRight" });
  fire(surface, "keydown", { key: "w" });
  assert.deepEqual(heard(), [["walk", 0.5 + 1 / 32, 0.5]]);
});
