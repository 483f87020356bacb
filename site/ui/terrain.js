// The island in 3D, to be turned as a block, walked on or flown over: see skerry/app/island/terrain/view.py.
import * as THREE from "three";
import { applyStyles, follow, h, request, stylesheet } from "./kit.js";
import { busyUntil, expectAnswer } from "./status.js";
import { FullScreen } from "./terrain/full-screen.js";
import { Labels } from "./terrain/labels.js";
import { Minimap } from "./terrain/minimap.js";
import { orbit } from "./terrain/orbit.js";
import { LEVELS, Quality, hasGpu, heldLevel } from "./terrain/quality.js";
import { Reports } from "./terrain/reports.js";
import { Stage } from "./terrain/stage.js";
import { Steering } from "./terrain/steering.js";
import { Walker } from "./terrain/walker.js";

const STYLES = await stylesheet("terrain/terrain.css");
const BY_FINGER = matchMedia("(pointer: coarse)");
const KEEP_STILL = matchMedia("(prefers-reduced-motion: reduce)");
const LONGEST_FRAME = 0.25; // seconds
const WORDS = {
  above: {
    label: "The island in 3D. Arrow keys turn it, and plus and minus zoom.",
    keys: "Drag to turn, scroll to zoom, double-click to walk there",
    finger: "Drag to turn, pinch to zoom",
  },
  walking: {
    label: "The island in 3D, on foot. Arrow keys walk and turn, F flies, and Escape goes back.",
    keys: "Arrows or WASD walk, Shift runs, drag to look",
    finger: "Drag to look, push the disc to walk",
  },
  flying: {
    label: "The island in 3D, in flight. Arrow keys fly and turn, E and Q climb and sink, F lands, and Escape goes back.",
    keys: "You fly where you look. E climbs, Q sinks",
    finger: "You fly where you look",
  },
};

export function render({ model, view }) {
  applyStyles(view, STYLES);
  const canvas = h("canvas", { class: "orbit", role: "application", tabindex: 0 });
  const [hint, heights] = [h("output"), h("output", { class: "heights" })];
  const disc = h("div", { class: "disc", "aria-hidden": "true" }, h("div"));
  const [labels, minimap, controls] = [new Labels(), new Minimap(), orbit(canvas)];
  const quality = new Quality(hasGpu());
  quality.hold(heldLevel());
  const stage = new Stage(canvas, quality.index < LEVELS.length - 1);
  const { land } = stage;
  const walker = new Walker(land.footing);
  const reports = new Reports(model, walker);
  const steering = new Steering(canvas, disc, redraw, (right, up) => {
    walker.look(right, up);
    moved();
  });

  const button = (text, onclick) => h("button", { class: "button", type: "button", onclick }, text);
  const reset = button("Reset view", () => {
    controls.reset();
    reset.hidden = true;
  });
  const fly = button("Fly", toggleFlight);
  const toggle = button("", () => ask(steering.isOn ? "leave" : "walk"));
  const levels = h("select", { class: "levels", "aria-label": "Quality", title: "Quality" }, new Option("", ""));
  levels.append(...LEVELS.map(({ name }) => new Option(name, name, false, quality.isHeld && name === quality.level.name)));
  levels.addEventListener("change", () => (quality.hold(levels.value), showLevel()));
  const sheet = h("div", { class: "sheet" }, canvas, labels.element, minimap.element, disc, hint, heights);
  const fullScreen = new FullScreen(sheet);
  const onclick = () => canvas.focus({ preventScroll: true });
  sheet.append(h("div", { class: "corner", onclick }, reset, fly, toggle, fullScreen.button), levels);
  reset.hidden = true;

  let frame;
  let lastTime; // of the frame before, if the walker was moving then
  let isLandNew = false;
  let onDrawn;

  function redraw() {
    const asked = performance.now();
    frame ??= requestAnimationFrame((time) => {
      frame = undefined;
      if (isLandNew) arrange();
      const isDrawn = land.outfit && canvas.clientWidth && canvas.clientHeight;
      const isMoreDue = isDrawn && (steering.isOn ? drawOnFoot(time) : stage.drawFromAbove(controls.object, model.stretch, model.light));
      if (isDrawn) labels.place(stage, steering.isOn);
      // A browser holds a frame back until the GPU has caught up, so the wait counts too.
      const isLevelNew = isDrawn && quality.note(performance.now() - asked);
      if (isLevelNew) showLevel();
      const isMoving = isDrawn && steering.isOn && (steering.isActive || walker.isTakingOff);
      lastTime = isMoving ? time : undefined;
      if (isMoreDue || isMoving || (isDrawn && steering.isOn && isLively())) redraw();
      if (!isMoreDue) onDrawn = void onDrawn?.();
    });
  }
  function showLevel() {
    stage.setLevel(quality.level);
    levels.options[0].text = quality.isHeld ? "Auto" : `Auto: ${quality.level.name}`;
    levels.hidden = !quality.isHeld && quality.index === 0;
    showChange();
  }
  /** The page is busy until a change is on the screen. A hidden tab draws nothing, so it does not wait. */
  function showChange() {
    if (!onDrawn && !document.hidden) busyUntil(new Promise((resolve) => (onDrawn = resolve)));
    redraw();
  }
  function isLively() {
    return quality.isLively && !KEEP_STILL.matches;
  }
  function drawOnFoot(time) {
    if (steering.isActive || walker.isTakingOff) {
      walker.advance(steering.take(), Math.min((time - (lastTime ?? time - 30)) / 1000, LONGEST_FRAME));
      moved();
    }
    if (reports.askForTiles(quality.level) && !steering.isActive) expectAnswer();
    minimap.draw(land, walker);
    return stage.drawOnFoot(walker, model.light, isLively() ? time / 1000 : 0);
  }
  function arrange() {
    isLandNew = false;
    land.arrange(steering.isOn);
    stage.landChanged();
    labels.show(land.shown.flatMap(({ markers }) => markers));
    walker.bounds = land.facts?.bounds ?? [];
    if (steering.isOn) walker.settle();
  }
  function moved() {
    hint.textContent = "";
    reports.moved();
    redraw();
  }
  function ask(...message) {
    reports.flush();
    request(model, message, true);
  }
  function toggleFlight() {
    walker.fly(!walker.isFlying);
    moved();
    showMode();
  }
  function showMode() {
    const words = WORDS[steering.isOn ? (walker.isFlying ? "flying" : "walking") : "above"];
    sheet.classList.toggle("on-foot", steering.isOn);
    canvas.ariaLabel = words.label;
    hint.textContent = BY_FINGER.matches ? words.finger : words.keys;
    toggle.textContent = steering.isOn ? "Back to the sky" : "Walk";
    Object.assign(fly, { textContent: walker.isFlying ? "Land" : "Fly", hidden: !steering.isOn });
  }

  follow(model, "order", () => {
    const { place } = model.order;
    steering.isOn = Boolean(place);
    controls.enabled = !place;
    reports.forget();
    steering.letGo();
    if (place) walker.standAt(place);
    isLandNew = true;
    showMode();
    showChange();
  });
  follow(model, ["stretch", "light", "exaggeration"], () => {
    heights.textContent = model.exaggeration > 1 ? `Heights ×${model.exaggeration}` : "";
    showChange();
  });
  model.on("msg:custom", (message) => {
    land.receive(message);
    isLandNew = true;
    if (steering.isActive) redraw();
    else showChange();
  });
  controls.addEventListener("change", () => {
    hint.textContent = "";
    reset.hidden = false;
    redraw();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key === "Escape" && fullScreen.isOn) fullScreen.leave();
    else if (event.key === "Escape" && steering.isOn) ask("leave");
    else if (event.code === "KeyF" && steering.isOn) toggleFlight();
  });
  canvas.addEventListener("blur", () => reports.flush());
  canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
    if (steering.isOn || !land.outfit) return;
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: (2 * offsetX) / canvas.clientWidth - 1, y: 1 - (2 * offsetY) / canvas.clientHeight }, stage.camera);
    const [at, { direction }] = [land.hit(caster.ray, stage.camera.far, stage.stretch), caster.ray];
    if (at) ask("walk", { x: at.x, z: at.z, facing: Math.atan2(direction.x, -direction.z), tilt: 0, height: 0 });
  });
  canvas.addEventListener("webglcontextrestored", redraw);
  new ResizeObserver(() => {
    if (!canvas.clientWidth) fullScreen.leave();
    redraw();
  }).observe(canvas);
  // "Walk here" hides the map, which had the keys.
  new IntersectionObserver(() => canvas.clientWidth && takeKeys()).observe(canvas);
  model.on("order", takeKeys);
  function takeKeys() {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    if (steering.isOn && (focused === document.body || !focused?.getClientRects().length)) canvas.focus({ preventScroll: true });
  }

  showLevel();
  request(model, ["ready"]);
  return h("figure", { class: "picture scene" }, sheet);
}
