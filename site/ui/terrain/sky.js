// The sun, its shadows, and for someone on foot the sky and the haze.
import * as THREE from "three";

const HORIZON = new THREE.Color(0xcfe0ec);
const ZENITH = new THREE.Color(0x4f8ed0);
const NEAR_SHADOWS = 220; // metres around someone on foot

export class Sky {
  #sun = new THREE.DirectionalLight(0xfff1dc, 2.7);
  #bearing = new THREE.Vector3();
  #reach = 1;
  #lit; // the middle of the ground that has shadows, and how far they reach from it
  #dome = dome();
  #haze = new THREE.FogExp2(HORIZON, 0.75);
  group = new THREE.Group().add(this.#sun, this.#sun.target, this.#dome, daylight());

  constructor() {
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
  }

  /** `degrees` are clockwise from north. Shadows must cover land that is `height` tall. */
  turnSun(degrees, height) {
    const bearing = THREE.MathUtils.degToRad(degrees);
    this.#bearing.set(Math.sin(bearing), 0.8, -Math.cos(bearing)).normalize();
    this.#reach = Math.hypot(0.71, height);
    this.#shade(new THREE.Vector3(), this.#reach);
  }

  /** Keep sharp shadows round someone on foot, and say whether they must be drawn again. */
  shadeAround(place, metre) {
    const reach = Math.min(NEAR_SHADOWS * metre, this.#reach);
    if (reach === this.#lit.reach && place.distanceTo(this.#lit.middle) < reach / 3) return false;
    this.#shade(place.clone(), reach);
    return true;
  }

  #shade(middle, reach) {
    const { position, target, shadow } = this.#sun;
    this.#lit = { middle, reach };
    target.position.copy(middle);
    position.copy(middle).addScaledVector(this.#bearing, this.#reach);
    shadow.normalBias = 0.0017 * reach;
    const box = { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 2 * this.#reach };
    Object.assign(shadow.camera, box).updateProjectionMatrix();
  }

  /** Show or hide the sky, and give the fog that goes with that. */
  surround(isOnFoot) {
    this.#dome.visible = isOnFoot;
    return isOnFoot ? this.#haze : null;
  }

  follow(camera) {
    this.#dome.position.copy(camera.position);
  }
}

function daylight() {
  return new THREE.HemisphereLight(0xd6e4ff, 0x8a8068, 1.7);
}

function dome() {
  const geometry = new THREE.SphereGeometry(1, 16, 32);
  const { normal } = geometry.attributes;
  const shade = (index) => HORIZON.clone().lerp(ZENITH, Math.min(1, 1.5 * Math.max(0, normal.getY(index)) ** 0.7));
  const colours = Array.from({ length: normal.count }, (_, index) => shade(index).toArray());
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  const options = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(options)), { renderOrder: -1 });
}
