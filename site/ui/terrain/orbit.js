// The view from above, turned by pointer or by keys.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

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

export function orbit(canvas) {
  const camera = new THREE.PerspectiveCamera(34, 1, 0.04, 10);
  camera.position.set(-0.45, 1.45, 1.7);
  const controls = new OrbitControls(camera, canvas);
  Object.assign(controls, { minDistance: 0.3, maxDistance: 6, maxPolarAngle: 1.5, maxTargetRadius: 0.6 });
  controls.target.y = -0.08;
  controls.update();
  controls.saveState();
  canvas.addEventListener("keydown", (event) => {
    if (!controls.enabled || !KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { theta = 0, phi = 0, zoom = 1 } = KEYS[event.key];
    const place = new THREE.Spherical().setFromVector3(camera.position.sub(controls.target));
    place.set(place.radius * zoom, Math.max(0.01, place.phi + phi), place.theta + theta);
    camera.position.setFromSpherical(place).add(controls.target);
    controls.update();
  });
  return controls;
}
