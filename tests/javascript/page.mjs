// Just enough of a page for the scripts of site/ui: a window, elements and input events.
import assert from "node:assert/strict";
import { register } from "node:module";
import { afterEach, beforeEach, mock } from "node:test";
import { busy, python } from "./stand-ins.mjs";

export { busy, python };

register("./hooks.mjs", import.meta.url);

export const load = (name) => import(new URL(`../../site/ui/${name}`, import.meta.url));
export const wait = (milliseconds) => mock.timers.tick(milliseconds);
/** Let every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

let window;
globalThis.addEventListener = (...listener) => window.addEventListener(...listener);

beforeEach(() => {
  window = new EventTarget();
  Object.assign(python, { heard: [], steps: [], waiting: [] });
  busy.clear();
  mock.timers.enable({ apis: ["setTimeout"] });
});
afterEach(() => mock.timers.reset());

/** An element whose top left corner is not the window's. Tests give places from that corner. */
export function element(width, height) {
  return Object.assign(new EventTarget(), {
    clientWidth: width,
    clientHeight: height,
    dataset: {},
    style: { setProperty() {} },
    classList: { toggle() {} },
    getBoundingClientRect: () => ({ left: LEFT, top: TOP, width, height }),
    setPointerCapture() {},
    focus() {},
  });
}
const [LEFT, TOP] = [30, 70];

/** Send an event down from the window to `target`, if there is one. True if its default was prevented. */
export function fire(target, type, { at: [x, y] = [0, 0], ...fields } = {}) {
  const made = () => {
    const event = new Event(type, { cancelable: true });
    return Object.assign(event, { clientX: LEFT + x, clientY: TOP + y, composedPath: () => [target] }, fields);
  };
  window.dispatchEvent(made());
  return target ? !target.dispatchEvent(made()) : false;
}

export function pointer(target, fields = {}) {
  const send = (type) => (...at) => fire(target, type, { at, button: 0, pointerId: 1, pointerType: "mouse", isPrimary: true, ...fields });
  const [down, move, up, cancel] = ["pointerdown", "pointermove", "pointerup", "pointercancel"].map(send);
  return { down, move, up, cancel, click: (...at) => (down(...at), up(...at)) };
}

/** The first finger on the screen has the number 1. */
export const finger = (target, number = 1) => pointer(target, { pointerType: "touch", pointerId: 10 + number, isPrimary: number === 1 });

export function assertNear(actual, expected) {
  const rounded = (numbers) => numbers.map((number) => Math.round(number * 1e6) / 1e6 + 0);
  assert.deepEqual(rounded(actual), rounded(expected));
}

/** Numbers from 0 to 1, the same in every run (Park and Miller's generator). */
export function dice(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
