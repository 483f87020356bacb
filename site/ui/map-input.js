// Mouse, pen, fingers and keys on the map. Bokeh's own tools take no keys, and cannot leave one
// finger to a brush while two pan and zoom.
import { request } from "./kit.js";
import { isSecondFinger, onSecondFingerOutside } from "./second-finger.js";
import { busyUntil } from "./status.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": 0.5, "=": 0.5, "-": 2, _: 2 };
const DRAG_PIXELS = 5; // a press that moves less is a click
const SAME_PLACE_PIXELS = 24; // two clicks or taps this close are on the same place
const GRIP_PIXELS = { touch: 22, other: 12 }; // within which a press takes hold of a place
const DOUBLE_CLICK_MILLISECONDS = 450;
const WHEEL_PIXELS = 300; // that double the span
const [CURSOR_STEPS, PAN_STEPS, FINE_STEPS] = [64, 16, 512]; // arrow presses that cross the view

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (places) => [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);

/** `showCarried` gets where on the screen a place is being dragged to, and nothing once it is let go. */
export function followInput(model, surface, camera, walkHere, showCarried) {
  const onScreen = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  followPointers(model, surface, camera, walkHere, onScreen, showCarried);
  followKeys(model, surface, camera, walkHere);
  // What is pressed next, such as a download, must know where the view is.
  addEventListener("pointerdown", () => camera.flush(), { capture: true });
  surface.addEventListener("blur", () => camera.flush());
  const onwheel = (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small steps with Ctrl, and some wheels count in lines.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 5 : 1);
    camera.zoom(2 ** (pixels / WHEEL_PIXELS), camera.toMap(onScreen(event)));
    camera.rest();
  };
  surface.addEventListener("wheel", onwheel, { passive: false });
}

/** In the map's units. */
const reachOf = (camera, input) => (GRIP_PIXELS[input] ?? GRIP_PIXELS.other) / camera.scale;
const isOnGrip = (model, point, reach) => model.grips.some((grip) => distance(grip, point) <= reach);

/** It adds a pin, unless it opens or closes a place's card. */
function touch(model, point, reach) {
  request(model, ["touch", ...point, reach], !model.card_at.length && !isOnGrip(model, point, reach));
}

function followPointers(model, surface, camera, walkHere, onScreen, showCarried) {
  const pressed = new Map(); // where each pointer is on the screen
  const clicks = new Clicks(model, camera);
  let gesture; // "click" until it moves and becomes "pan" or "carry", or "stroke", or "none"
  let held; // the point at which a press took hold of a place
  let isFinger = false;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const place = onScreen(event);
    surface.dataset.input = event.pointerType;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, place);
    clicks.press(place);
    isFinger = event.pointerType === "touch";
    if (pressed.size > 1 || event.button === 1 || event.shiftKey) gesture = "pan";
    else if (isSecondFinger(event)) gesture = "none";
    else gesture = model.brush && !walkHere.isAsking ? "stroke" : "click";
    model.pointer = pressed.size > 1 ? [] : camera.toMap(place);
    model.trail = gesture === "stroke" ? [model.pointer] : [];
    held = gesture === "click" && !walkHere.isAsking && isOnGrip(model, model.pointer, reachOf(camera, event.pointerType)) && model.pointer;
    showCarried();
    if (model.card_at.length) surface.focus({ preventScroll: true }); // a name being typed is sent first
  });

  onSecondFingerOutside(surface, () => {
    if (gesture === "pan" || !isFinger) return;
    [gesture, model.trail] = ["none", []];
    showCarried();
  });

  surface.addEventListener("pointermove", (event) => {
    const [place, last] = [onScreen(event), pressed.get(event.pointerId)];
    surface.dataset.input = event.pointerType;
    if (!last || gesture === "stroke") model.pointer = camera.toMap(place);
    if (!last) surface.classList.toggle("gripping", isOnGrip(model, model.pointer, reachOf(camera)));
    if (!last || gesture === "none" || (gesture !== "pan" && distance(place, last) < DRAG_PIXELS)) return;
    const before = [...pressed.values()];
    const after = [...pressed.set(event.pointerId, place).values()];
    if (gesture === "stroke") {
      model.trail = [...model.trail, model.pointer];
      return;
    }
    if (held) {
      gesture = "carry";
      showCarried(place);
      return;
    }
    gesture = "pan";
    camera.pan(...middle(before).map((from, axis) => from - middle(after)[axis]));
    if (after.length > 1) camera.zoom((distance(...before) || 1) / (distance(...after) || 1), camera.toMap(middle(after)));
  });

  const release = (event) => {
    if (!pressed.delete(event.pointerId) || pressed.size) return;
    const isTouch = event.pointerType === "touch";
    if (gesture === "pan") camera.rest();
    else if (event.type === "pointercancel") gesture = "none";
    if (gesture === "stroke") request(model, ["stroke", model.trail], true);
    model.trail = [];
    const [point, reach] = [camera.toMap(onScreen(event)), reachOf(camera, event.pointerType)];
    if (gesture === "carry") request(model, ["drop", held, point, reach], true);
    showCarried();
    if (gesture === "click" && walkHere.isAsking) {
      clicks.forget();
      walkHere.go(point);
    } else if (gesture === "click" && model.is_pinning) {
      touch(model, point, reach);
    } else if (gesture === "click") {
      clicks.click(onScreen(event), isTouch);
    } else {
      clicks.forget();
      if (isTouch) model.pointer = [];
    }
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") model.pointer = [];
  });
}

/** A double click zooms. So a single one opens its cell only when it is too late for a second. */
class Clicks {
  #last; // where the last click was, unless it has been used
  #wait; // for the second of a double click
  #isDouble = false;

  constructor(model, camera) {
    Object.assign(this, { model, camera });
  }

  press(place) {
    this.#isDouble = Boolean(this.#wait) && this.#isAtLast(place);
    this.#endWait();
  }

  click(place, isTouch) {
    const point = this.camera.toMap(place);
    if (this.#isDouble) {
      this.camera.zoom(0.5, point);
      this.camera.rest();
      this.forget();
      return;
    }
    // A finger cannot hover, so its first tap only reads the cell.
    const picks = !isTouch || this.#isAtLast(place);
    this.#last = place;
    const timer = setTimeout(() => {
      request(this.model, ["click", ...point, reachOf(this.camera, isTouch ? "touch" : "mouse"), picks]);
      if (picks) this.forget();
      this.#endWait();
    }, DOUBLE_CLICK_MILLISECONDS);
    busyUntil(new Promise((resolve) => (this.#wait = { timer, resolve })));
  }

  forget() {
    this.#last = undefined;
  }

  #isAtLast(place) {
    return Boolean(this.#last) && distance(place, this.#last) < SAME_PLACE_PIXELS;
  }

  #endWait() {
    clearTimeout(this.#wait?.timer);
    this.#wait?.resolve();
    this.#wait = undefined;
  }
}

function followKeys(model, surface, camera, walkHere) {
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
    if (event.altKey || event.ctrlKey || event.metaKey) {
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
    } else if (key.toLowerCase() === "w" || (walkHere.isAsking && (key === "Enter" || key === " "))) {
      walkHere.go(here());
    } else if (key === "Escape" && walkHere.isAsking) {
      walkHere.ask(false);
    } else if (key === "Enter" || key === " ") {
      camera.flush();
      if (model.is_pinning) touch(model, here(), reachOf(camera));
      else request(model, model.brush ? ["stroke", [here()]] : ["click", ...here(), reachOf(camera), true], model.brush > 0);
    } else {
      return;
    }
    surface.dataset.input = "key";
    event.preventDefault();
  });
}
