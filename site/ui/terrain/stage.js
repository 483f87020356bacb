// Draws the land, from above or through the walker's eyes.
import * as THREE from "three";
import { Land } from "./land.js";
import { REFILL_METRES } from "./plants.js";
import { Shadows } from "./shadows.js";

// The GPU counts metres from an origin that follows the eye, as its numbers are too short for an ocean.
// Every pattern of the shaders repeats within this step.
const ORIGIN_STEP = 2048;
const TIME_STEP = 3600; // seconds after which the clock starts again, for the same reason
const SHADOW_REACHES = [40, 240, 1900]; // metres, on foot
const FIELD_OF_VIEW = 62; // degrees, upright
const THIN_AIR = 900; // metres of height that halve the haze
const OPEN_RIM = 0.06; // of a map, over which its sea's floor falls away to the open sea's
const PIXELS_FROM_ABOVE = 4; // times as many as on foot, since a frame is drawn only when the block is turned
const NO_RIM = new THREE.Vector4(0, 0, 0, 0);
const NEVER = 1e12;

const lightOf = (colour, energy = 1) => new THREE.Color(`#${colour}`).multiplyScalar(energy);

export class Stage {
  camera = new THREE.PerspectiveCamera();
  origin = new THREE.Vector3();
  stretch = 1; // of heights
  #renderer;
  #shadows;
  #uniforms;
  #level;
  #filledAt; // where the eye was when the plants were last sorted
  #look = "";

  constructor(canvas, antialias) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias, alpha: true });
    this.#shadows = new Shadows(this.#renderer);
    const names = "eye sun time stretch sunLight skyLight horizon deepColour hazePerMetre farthest hasSea map".split(" ");
    this.#uniforms = Object.fromEntries(names.map((name) => [name, {}]));
    this.land = new Land({ ...this.#uniforms, ...this.#shadows.uniforms });
    this.camera.rotation.order = "YXZ";
    canvas.addEventListener("webglcontextrestored", () => this.setLevel(this.#level));
  }

  setLevel(level) {
    this.#level = level;
    this.#shadows.resize(level.shadows);
    this.#filledAt = undefined;
  }

  /** Call it once the land has been arranged anew. */
  landChanged() {
    this.#shadows.outdate();
    this.#filledAt = undefined;
  }

  /** `orbiter` looks at a block that is one unit wide. Like `drawOnFoot`, it says whether a further frame is due. */
  drawFromAbove(orbiter, stretch, light) {
    const { width, lowest, highest } = this.land.block;
    const eye = orbiter.position.clone().multiplyScalar(width);
    Object.assign(this.camera, { fov: orbiter.fov, near: orbiter.near * width, far: orbiter.far * width });
    this.camera.quaternion.copy(orbiter.quaternion);
    this.#prepare(eye, new THREE.Vector3(), stretch, light, PIXELS_FROM_ABOVE * this.#level.pixels);
    this.#set({ time: 0, hazePerMetre: 0, farthest: NEVER, map: NO_RIM });
    this.#renderer.setClearAlpha(0);
    this.#fill();
    const reach = Math.hypot(0.71 * width, stretch * Math.max(highest, -lowest));
    return this.#draw(new THREE.Vector3(), [0, 0, reach], 0);
  }

  drawOnFoot(walker, light, seconds) {
    const { facts, outfit, footing } = this.land;
    const eye = new THREE.Vector3().copy(walker.eye);
    const origin = eye.clone().divideScalar(ORIGIN_STEP).round().multiplyScalar(ORIGIN_STEP).setY(0);
    // It stays while the eye is near, so that pacing over a border costs nothing.
    const isFar = Math.hypot(eye.x - this.origin.x, eye.z - this.origin.z) > ORIGIN_STEP;
    const near = THREE.MathUtils.clamp(walker.height / 20, 0.2, 30);
    Object.assign(this.camera, { fov: FIELD_OF_VIEW, near, far: 4 * facts.reach + 4 * eye.y });
    this.camera.rotation.set(walker.tilt, -walker.facing, 0, "YXZ");
    this.#prepare(eye, isFar ? origin : this.origin, 1, light, this.#level.pixels);
    const [west, north, side] = facts.bounds;
    this.#set({
      time: seconds % TIME_STEP,
      hazePerMetre: 1 / (outfit.kit.atmosphere.visibility_m * facts.clearness * (1 + Math.max(eye.y, 0) / THIN_AIR)),
      farthest: side ? NEVER : facts.reach,
      map: side ? new THREE.Vector4(west - this.origin.x, north - this.origin.z, side, OPEN_RIM * side) : NO_RIM,
    });
    this.#renderer.setClearAlpha(1);
    this.#fill(eye);
    // From the air the ground is further off, so the maps grow, in steps.
    const growth = 2 ** Math.floor(Math.log2(Math.max(walker.height / SHADOW_REACHES[0], 1)));
    const reaches = SHADOW_REACHES.map((reach, index) => reach * growth ** (1 - index / 3));
    const middle = eye.clone().setY(footing.surfaceAt(eye.x, eye.z)).sub(this.origin);
    return this.#draw(middle, reaches, 2 * facts.relief);
  }

  #set(values) {
    for (const [name, value] of Object.entries(values)) this.#uniforms[name].value = value;
  }

  #prepare(eye, origin, stretch, light, mostPixels) {
    const { camera, land } = this;
    const { kit } = land.outfit;
    const look = String([origin.x, origin.z, stretch, light, mostPixels]);
    if (look !== this.#look) {
      this.landChanged();
      this.#shadows.outdate(true);
    }
    [this.#look, this.origin, this.stretch] = [look, origin, stretch];
    land.scene.scale.y = stretch;
    land.ground.position.copy(origin).negate();

    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels / (width * height)));
    const size = new THREE.Vector2(width, height).multiplyScalar(ratio).floor();
    if (!size.equals(this.#renderer.getDrawingBufferSize(new THREE.Vector2()))) this.#renderer.setSize(size.x, size.y, false);
    camera.aspect = width / height;
    camera.position.subVectors(eye, origin);
    camera.updateProjectionMatrix();

    const air = kit.atmosphere;
    const [bearing, elevation] = [light, air.sun_elevation_deg].map(THREE.MathUtils.degToRad);
    kit.setAnisotropy(this.#level.anisotropy);
    this.#set({
      eye: camera.position,
      stretch,
      sun: new THREE.Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, Math.PI - bearing),
      sunLight: lightOf(air.sun, air.sun_energy),
      skyLight: lightOf(air.ambient, air.ambient_energy),
      horizon: lightOf(air.horizon),
      deepColour: land.facts.deepColour,
      hasSea: Number(land.facts.hasSea),
    });
  }

  #fill(eye) {
    const at = eye ?? this.origin;
    if (this.#filledAt?.distanceTo(at) < REFILL_METRES) return;
    const { shown, footing, outfit } = this.land;
    for (const patch of shown) patch.prepare(at, Boolean(this.#level.isSimple));
    outfit.plants.refill(shown, footing, this.origin, eye, this.#level);
    this.#filledAt = at.clone();
  }

  #draw(middle, reaches, depth) {
    const isMoreDue = this.#shadows.update(this.land.scene, this.#uniforms.sun.value, middle, reaches, depth);
    this.#renderer.render(this.land.scene, this.camera);
    return isMoreDue;
  }
}
