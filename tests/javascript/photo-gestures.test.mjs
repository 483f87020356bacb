import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, element, finger, fire, load, pointer, python } from "./page.mjs";

const { followGestures } = await load("photo-gestures.js");
const { zoomer } = await load("photo-zoom.js");

globalThis.ResizeObserver = class {
  observe() {}
};

/** A photo of 1600×800 pixels, shown 400 across. */
function photo(brush = 0) {
  const model = { brush, pixel_size: [1600, 800], window: [], on() {} };
  const surface = element(400, 200);
  const zoom = zoomer(model, surface);
  let share = 0.5;
  const divider = { share: () => share, moveTo: (place) => (share = place) };
  followGestures(model, { surface, ring: element(), zoom, divider });
  return { surface, zoom, divider };
}

const phases = () => python.heard.map(([phase]) => phase);

function drag({ down, move, up }, from, to) {
  down(...from);
  move(...to);
  up(...to);
}

test("a drag anywhere moves the divider until the photo is zoomed, and then only one on it", () => {
  const { surface, zoom, divider } = photo();
  drag(pointer(surface), [20, 50], [100, 50]);
  assert.equal(divider.share(), 0.25);
  zoom.moveTo(4);
  drag(pointer(surface), [300, 100], [200, 100]);
  assertNear([divider.share(), ...zoom.onPhoto([0.5, 0.5])], [0.25, 0.5625, 0.5]);
  drag(pointer(surface), [110, 100], [200, 100]);
  assert.equal(divider.share(), 0.5);
});

test("a stroke is in the photo's units, and its end alone is a step", () => {
  const { surface, zoom } = photo(0.2);
  zoom.moveTo(2);
  drag(pointer(surface), [0, 0], [400, 100]);
  assert.deepEqual(python.heard, [["start", [0.25, 0.25, 0.05]], ["move", [0.75, 0.5, 0.05]], ["end"]]);
  assert.deepEqual(python.steps, [["end"]]);
});

test("a second finger takes back the stroke and zooms about the two", () => {
  const { surface, zoom } = photo(0.2);
  const [one, two] = [finger(surface), finger(surface, 2)];
  one.down(50, 100);
  two.down(150, 100);
  one.move(0, 100);
  two.move(200, 100);
  one.up(0, 100);
  two.up(200, 100);
  assertNear([zoom.factor(), ...zoom.onPhoto([0.25, 0.5])], [2, 0.25, 0.5]);
  assert.deepEqual(phases(), ["start", "cancel"]);
});

for (const [offThePhoto, expected] of [[1, []], [2, ["start", "cancel"]]]) {
  test(`a pinch paints nothing when finger ${offThePhoto} is off the photo`, () => {
    const { surface } = photo(0.2);
    const fingers = [1, 2].map((number) => finger(number === offThePhoto ? null : surface, number));
    for (const action of ["down", "move", "up"]) for (const each of fingers) each[action](100, 100);
    assert.deepEqual(phases(), expected);
  });
}

test("a palm gives way to a pen, whichever lands first, and pressure widens the stroke", () => {
  const { surface } = photo(0.2);
  const pen = pointer(surface, { pointerType: "pen", pressure: 1 });
  finger(surface).down(300, 100);
  pen.down(100, 100);
  drag(finger(surface, 2), [310, 100], [350, 100]);
  pen.up(100, 100);
  assert.deepEqual(phases(), ["start", "cancel", "start", "end"]);
  assertNear(python.heard[2][1], [0.25, 0.5, 0.15]);
});

test("the wheel scrolls the page until a double click has zoomed in, and after another", () => {
  const { surface, zoom } = photo();
  const takesWheel = () => fire(surface, "wheel", { deltaX: 0, deltaY: 20 });
  for (const [factor, isTaken] of [[1, false], [4, true], [1, false]]) {
    assert.deepEqual([zoom.factor(), takesWheel()], [factor, isTaken]);
    fire(surface, "dblclick", { at: [200, 100] });
  }
});

test("arrows move the brush and Enter dabs with it", () => {
  const { surface } = photo(0.2);
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) assert.ok(fire(surface, "keydown", { key }));
  assert.deepEqual(phases(), ["start", "end"]);
  assertNear(python.heard[0][1], [0.525, 0.475, 0.1]);
  assert.equal(fire(surface, "keydown", { key: "z", ctrlKey: true }), false);
});
