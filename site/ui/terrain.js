// The island as a block of land and sea that can be turned. The map is one unit wide, north is -z.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { draw, applyStyles, follow, h } from "./kit.js";

const FLOOR = -0.12; // the block's underside, as a height
const TURN = Math.PI / 24;
const KEYS = {
  ArrowLeft: { theta: TURN },
  ArrowRight: { theta: -TURN },
  ArrowUp: { phi: -TURN },
  ArrowDown: { phi: TURN },
  "+": { zoom: 0.85 },
  "=": { zoom: 0.85 },
  "-": { zoom: 1 / 0.85 },
};

export function render({ model, view }) {
  applyStyles(view);
  const label = "The island in 3D. Arrow keys turn it, and plus and minus zoom.";
  const canvas = h("canvas", { class: "orbit", role: "application", "aria-label": label, tabindex: 0 });
  const hint = h("output", {}, "Drag or use the arrow keys to turn; scroll or pinch to zoom");
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
  const camera = new THREE.PerspectiveCamera(34, 1, 0.02, 50);
  camera.position.set(-0.45, 1.45, 1.7);

  const { block, ground, walls, sea } = emptyBlock();
  const sun = new THREE.DirectionalLight(0xfff1dc, 2.7);
  const scene = new THREE.Scene().add(block, sun, new THREE.HemisphereLight(0xd6e4ff, 0x8a8068, 1.9));

  // Nothing moves by itself, so a frame is drawn only when something has changed.
  let frame;
  const redraw = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => renderer.render(scene, camera));
  };
  const controls = orbit(camera, canvas);
  const onclick = () => {
    controls.reset();
    reset.hidden = true;
    canvas.focus({ preventScroll: true });
  };
  const reset = h("button", { class: "button reset", type: "button", hidden: true, onclick }, "Reset view");
  controls.addEventListener("change", () => {
    hint.textContent = "";
    reset.hidden = false;
    redraw();
  });
  new ResizeObserver(() => {
    const side = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (side) renderer.setSize(side, side, false);
    redraw();
  }).observe(canvas);
  canvas.addEventListener("webglcontextrestored", redraw);

  follow(model, "land", () => {
    const [side, buffer, colours] = model.land;
    const heights = new Float32Array(buffer);
    for (const old of [ground.geometry, walls.geometry, ground.material.map]) old?.dispose();
    ground.geometry = groundGeometry(side, heights);
    walls.geometry = wallGeometry(side, heights);
    ground.material.map = texture(colours);
    redraw();
  });
  follow(model, ["sea_level", "steepness", "light"], () => {
    const bearing = THREE.MathUtils.degToRad(model.light);
    sun.position.set(Math.sin(bearing), 0.8, -Math.cos(bearing));
    block.scale.y = model.steepness;
    block.position.y = -model.sea_level * model.steepness;
    sea.scale.y = model.sea_level - FLOOR;
    sea.position.y = (model.sea_level + FLOOR) / 2;
    redraw();
  });
  return h("figure", { class: "picture" }, h("div", { class: "sheet" }, canvas, hint, reset));
}

function emptyBlock() {
  const matt = (options) => new THREE.MeshLambertMaterial(options);
  const ground = new THREE.Mesh(undefined, matt());
  const walls = new THREE.Mesh(undefined, matt({ color: 0x6b5d4c, side: THREE.DoubleSide }));
  const water = matt({ color: 0x2f86b0, transparent: true, opacity: 0.38 });
  const sea = new THREE.Mesh(new THREE.BoxGeometry(0.999, 1, 0.999), water);
  return { block: new THREE.Group().add(ground, walls, sea), ground, walls, sea };
}

function groundGeometry(side, heights) {
  const geometry = new THREE.PlaneGeometry(1, 1, side - 1, side - 1).rotateX(-Math.PI / 2);
  heights.forEach((height, index) => geometry.attributes.position.setY(index, height));
  geometry.computeVertexNormals();
  return geometry;
}

/** A strip that hangs from the map's edge, all the way round. */
function wallGeometry(side, heights) {
  const last = side - 1;
  const edges = [(i) => [0, i], (i) => [i, last], (i) => [last, last - i], (i) => [last - i, 0]];
  const rim = edges.flatMap((edge) => Array.from({ length: side }, (_, i) => edge(i)));
  const geometry = new THREE.PlaneGeometry(1, 1, rim.length - 1, 1);
  rim.forEach(([row, column], index) => {
    const [x, z] = [column / last - 0.5, row / last - 0.5];
    geometry.attributes.position.setXYZ(index, x, heights[row * side + column], z);
    geometry.attributes.position.setXYZ(index + rim.length, x, FLOOR, z);
  });
  geometry.computeVertexNormals();
  return geometry;
}

function texture(colours) {
  const canvas = document.createElement("canvas");
  draw(canvas, colours);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}

function orbit(camera, canvas) {
  const controls = new OrbitControls(camera, canvas);
  Object.assign(controls, { minDistance: 0.3, maxDistance: 6, maxPolarAngle: 1.5, maxTargetRadius: 0.6 });
  controls.target.y = -0.08;
  controls.update();
  controls.saveState();
  canvas.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { theta = 0, phi = 0, zoom = 1 } = KEYS[event.key];
    const place = new THREE.Spherical().setFromVector3(camera.position.sub(controls.target));
    place.set(place.radius * zoom, Math.max(0.01, place.phi + phi), place.theta + theta);
    camera.position.setFromSpherical(place).add(controls.target);
    controls.update();
  });
  return controls;
}
