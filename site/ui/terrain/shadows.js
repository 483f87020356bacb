// The sun's shadows, in three maps of growing reach. A map is drawn again only when it is out of date.
import * as THREE from "three";
import { CASTERS } from "./kits.js";

const DRIFT = 0.2; // of its reach, that the middle may move before a map is drawn again
const TO_TEXTURE = new THREE.Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

export class Shadows {
  uniforms = {
    shadowMatrix: { value: [0, 1, 2].map(() => new THREE.Matrix4()) },
    shadowTexels: { value: new THREE.Vector3() },
    shadowSide: { value: 1 },
    shadowMap0: {},
    shadowMap1: {},
    shadowMap2: {},
  };
  #maps = [];
  #side;
  #turn = 0;
  #camera = new THREE.OrthographicCamera();
  #renderer;

  constructor(renderer) {
    this.#renderer = renderer;
    this.#camera.layers.set(CASTERS);
  }

  /** Make the maps afresh. */
  resize(side) {
    this.#side = side;
    this.uniforms.shadowSide.value = side;
    this.uniforms.shadowTexels.value.setScalar(0);
    for (const { target } of this.#maps) target.dispose();
    this.#maps = [0, 1, 2].map((index) => {
      const depthTexture = new THREE.DepthTexture(side, side);
      const filters = { minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter };
      Object.assign(depthTexture, { compareFunction: THREE.LessEqualCompare, ...filters });
      const target = new THREE.WebGLRenderTarget(side, side, { depthTexture, format: THREE.RedFormat });
      this.#renderer.initRenderTarget(target);
      this.uniforms[`shadowMap${index}`].value = depthTexture;
      return { target, isStale: true };
    });
  }

  /** The land or the sun has changed. Maps that are `isMisplaced` too are not used until they are drawn again. */
  outdate(isMisplaced = false) {
    for (const map of this.#maps) map.isStale = true;
    if (isMisplaced) this.uniforms.shadowTexels.value.setScalar(0);
  }

  /**
   * Draw one map that needs it, to spread the work over frames, and say whether others are waiting.
   * `reaches` are metres round `middle`, with 0 for a map that is not wanted. Casters are sought `depth` towards the sun.
   */
  update(scene, sun, middle, reaches, depth) {
    const texels = this.uniforms.shadowTexels.value;
    const waiting = [1, 2, 3].map((step) => (this.#turn + step) % 3).filter((index) => {
      const [map, reach] = [this.#maps[index], reaches[index]];
      if (!reach) texels.setComponent(index, 0);
      return reach && (map.isStale || reach !== map.reach || middle.distanceTo(map.middle) > DRIFT * reach);
    });
    if (!waiting.length) return false;
    const index = (this.#turn = waiting[0]);
    const map = Object.assign(this.#maps[index], { isStale: false, middle: middle.clone(), reach: reaches[index] });
    const [camera, texel] = [this.#camera, (2 * map.reach) / this.#side];
    // Moving by whole texels keeps the edges of shadows from crawling.
    camera.position.copy(sun);
    camera.lookAt(0, 0, 0);
    camera.position.copy(middle).applyQuaternion(camera.quaternion.clone().invert());
    camera.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    const { reach } = map;
    Object.assign(camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: -depth - 2 * reach, far: 3 * reach });
    camera.updateProjectionMatrix();
    this.#draw(scene, map.target);
    this.uniforms.shadowMatrix.value[index].multiplyMatrices(TO_TEXTURE, camera.projectionMatrix).multiply(camera.matrixWorldInverse);
    texels.setComponent(index, texel);
    return waiting.length > 1;
  }

  #draw(scene, target) {
    const wear = (name) => scene.traverse((mesh) => mesh.isMesh && (mesh.material = mesh.userData[name]));
    wear("shadow");
    this.#renderer.setRenderTarget(target);
    this.#renderer.render(scene, this.#camera);
    this.#renderer.setRenderTarget(null);
    wear("lit");
  }
}
