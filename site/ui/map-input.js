// Mouse, pen, fingers and keys on the map. Bokeh's own tools take no keys, and cannot leave one
// finger to a brush while two pan and zoom.
import { request } from "./kit.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": 0.5, "=": 0.5, "-": 2, _: 2 };
const DRAG_PIXELS = 5; // a press that moves less is a click
const DOUBLE_TAP_PIXELS = 24; // two taps this close are on the same place
const WHEEL_PIXELS = 300; // that double the span
const [CURSOR_STEPS, PAN_STEPS, FINE_STEPS] = [64, 16, 512]; // arrow presses that cross the view

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (places) => [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);

export function followInput(model, surface, camera) {
  const onScreen = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  followPointers(model, surface, camera, onScreen);
  followKeys(model, surface, camera);
  const onwheel = (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small steps with Ctrl, and some wheels count in lines.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 5 : 1);
    camera.zoom(2 ** (pixels / WHEEL_PIXELS), camera.toMap(onScreen(event)));
    camera.rest();
  };
  surface.addEventListener("wheel", onwheel, { passive: false });
}

function followPointers(model, surface, camera, onScreen) {
  const pressed = new Map(); // where each pointer is on the screen
  let gesture; // "click" until it moves and becomes "pan", or "stroke"
  let tapped;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const place = onScreen(event);
    surface.dataset.input = event.pointerType;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, place);
    camera.flush();
    const pans = pressed.size > 1 || event.button === 1 || event.shiftKey;
    gesture = pans ? "pan" : model.brush ? "stroke" : "click";
    model.pointer = pressed.size > 1 ? [] : camera.toMap(place);
    model.trail = gesture === "stroke" ? [model.pointer] : [];
  });

  surface.addEventListener("pointermove", (event) => {
    const [place, last] = [onScreen(event), pressed.get(event.pointerId)];
    surface.dataset.input = event.pointerType;
    if (!last || gesture === "stroke") model.pointer = camera.toMap(place);
    if (!last || (gesture !== "pan" && distance(place, last) < DRAG_PIXELS)) return;
    const before = [...pressed.values()];
    const after = [...pressed.set(event.pointerId, place).values()];
    if (gesture === "stroke") {
      model.trail = [...model.trail, model.pointer];
      return;
    }
    gesture = "pan";
    camera.pan(...middle(before).map((from, axis) => from - middle(after)[axis]));
    if (after.length > 1) camera.zoom((distance(...before) || 1) / (distance(...after) || 1), camera.toMap(middle(after)));
  });

  const release = (event) => {
    if (!pressed.delete(event.pointerId) || pressed.size) return;
    const [place, isTouch] = [onScreen(event), event.pointerType === "touch"];
    if (gesture === "pan") camera.rest();
    else if (event.type === "pointercancel") gesture = undefined;
    if (gesture === "stroke") request(model, ["stroke", model.trail], true);
    model.trail = [];
    if (gesture === "click") {
      // A finger cannot hover, so its first tap only reads the cell.
      const picks = !isTouch || (tapped && distance(place, tapped) < DOUBLE_TAP_PIXELS);
      tapped = picks ? undefined : place;
      if (picks) request(model, ["pick", ...camera.toMap(place)]);
    } else if (isTouch) {
      [model.pointer, tapped] = [[], undefined];
    }
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") model.pointer = [];
  });
}

function followKeys(model, surface, camera) {
  const here = () => (model.pointer.length ? model.pointer : [camera.x, camera.y]);

  /** While the whole map shows, the cursor moves over it. Otherwise the map moves under the cursor. */
  function step(arrow, isFine) {
    const pans = camera.span < model.spans[1] || !model.bounds.length;
    const cell = model.is_landscape && pans ? camera.span / FINE_STEPS : model.cell;
    const stride = cell * (isFine ? 1 : Math.ceil(camera.span / (pans ? PAN_STEPS : CURSOR_STEPS) / cell - 1e-6));
    const from = here();
    model.pointer = camera.within(from.map((at, axis) => at + arrow[axis] * stride));
    if (!pans) return;
    camera.pan(...model.pointer.map((at, axis) => (at - from[axis]) * camera.scale));
    camera.rest();
  }

  surface.addEventListener("focus", () => {
    if (surface.matches(":focus-visible")) model.pointer = here();
  });
  surface.addEventListener("blur", () => (model.pointer = []));
  surface.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z") {
      camera.flush();
      request(model, ["undo", shiftKey ? 1 : -1]);
    } else if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    } else if (key in ARROWS) {
      step(ARROWS[key], shiftKey);
    } else if (key in ZOOMS) {
      camera.zoom(ZOOMS[key], here());
      camera.rest();
    } else if (key === "Home" || key === "0") {
      camera.goHome();
      camera.rest();
      model.pointer = [camera.x, camera.y];
    } else if (key === "Enter" || key === " ") {
      camera.flush();
      request(model, model.brush ? ["stroke", [here()]] : ["pick", ...here()], model.brush > 0);
    } else {
      return;
    }
    surface.dataset.input = "key";
    event.preventDefault();
  });
}
