// The island in 3D, to be turned as a block or walked on. The map is one unit wide, and north is -z.
import * as THREE from "three";
import { applyStyles, h, stylesheet } from "./kit.js";
import { Labels } from "./terrain/labels.js";
import { Land } from "./terrain/land.js";
import { orbit } from "./terrain/orbit.js";
import { Sky } from "./terrain/sky.js";
import { Walker } from "./terrain/walker.js";

const STYLES = await stylesheet("terrain/terrain.css");
const BY_FINGER = matchMedia("(pointer: coarse)");
const ABOVE = {
  label: "The island in 3D. Arrow keys turn it, and plus and minus zoom.",
  keys: "Drag to turn, scroll to zoom, double-click to walk there",
  finger: "Drag to turn, pinch to zoom",
};
const ON_FOOT = {
  label: "The island in 3D, on foot. Arrow keys walk and turn, and Escape goes back.",
  keys: "Arrows or WASD walk, Shift runs, drag to look",
  finger: "Drag to look, push the disc to walk",
};

export function render({ model, view }) {
  applyStyles(view, STYLES);
  const canvas = h("canvas", { class: "orbit", role: "application", tabindex: 0 });
  const [hint, heights] = [h("output"), h("output", { class: "heights" })];
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
  const land = new Land();
  const sky = new Sky();
  const scene = new THREE.Scene().add(land.group, sky.group);
  const labels = new Labels();

  // A frame is drawn only when something has changed.
  let frame;
  const redraw = () => {
    frame ??= requestAnimationFrame((time) => {
      frame = undefined;
      if (walker.isWalking && walker.advance(time)) redraw();
      const { camera } = walker.isWalking ? walker : { camera: controls.object };
      sky.follow(camera);
      if (walker.isWalking && sky.shadeAround(camera.position, land.metre * land.stride)) {
        renderer.shadowMap.needsUpdate = true;
      }
      renderer.render(scene, camera);
      labels.place(camera, land);
    });
  };
  const relight = () => {
    renderer.shadowMap.needsUpdate = true;
    redraw();
  };
  const controls = orbit(canvas);
  const walker = new Walker(canvas, land, () => {
    hint.textContent = "";
    redraw();
  });

  const button = (text, action) => {
    const onclick = () => {
      action();
      canvas.focus({ preventScroll: true });
    };
    return h("button", { class: "button", type: "button", onclick }, text);
  };
  const reset = button("Reset view", () => {
    controls.reset();
    reset.hidden = true;
  });
  const toggle = button("", () => walkFrom(walker.isWalking ? null : land.start()));
  const buttons = h("div", { class: "corner" }, reset, toggle);
  const sheet = h("div", { class: "sheet" }, canvas, labels.element, walker.disc, hint, heights, buttons);

  /** Drop to eye level at a place, or with none, go back to the view from above. */
  function walkFrom(place) {
    const words = place ? ON_FOOT : ABOVE;
    walker.standAt(place);
    controls.enabled = !place;
    scene.fog = sky.surround(Boolean(place));
    land.cutOut(!place);
    sheet.classList.toggle("on-foot", Boolean(place));
    canvas.ariaLabel = words.label;
    hint.textContent = BY_FINGER.matches ? words.finger : words.keys;
    toggle.textContent = place ? "Back to the sky" : "Walk";
    showLand();
  }
  function showLand() {
    const taller = walker.isWalking ? 1 : model.land.exaggeration;
    heights.textContent = taller > 1 ? `Heights ×${taller}` : "";
    land.show(model.land, model.detail, model.steepness * taller);
    labels.show(land.markers);
    sky.turnSun(model.light, land.group.scale.y * model.land.relief);
    relight();
  }
  walkFrom(null);
  reset.hidden = true;

  controls.addEventListener("change", () => {
    hint.textContent = "";
    reset.hidden = false;
    redraw();
  });
  canvas.addEventListener("keydown", ({ key }) => key === "Escape" && walker.isWalking && walkFrom(null));
  canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => {
    if (walker.isWalking) return;
    const caster = new THREE.Raycaster();
    const pointer = { x: (2 * offsetX) / canvas.clientWidth - 1, y: 1 - (2 * offsetY) / canvas.clientHeight };
    caster.setFromCamera(pointer, controls.object);
    const at = land.hit(caster.ray, controls.object.far);
    if (at) walkFrom({ at, towards: at.clone().add(caster.ray.direction) });
  });
  canvas.addEventListener("webglcontextrestored", relight);
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;
    renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    for (const camera of [controls.object, walker.camera]) {
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
    }
    redraw();
  }).observe(canvas);

  model.on(["land", "detail", "steepness", "light"], showLand);
  return h("figure", { class: "picture scene" }, sheet);
}
