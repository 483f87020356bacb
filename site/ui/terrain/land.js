// The scene that Python sends, in metres, shrunk to one unit wide with the sea at height 0.
import * as THREE from "three";
import {
  addGrain,
  attribute,
  buildingsOf,
  geometryOf,
  instancesOf,
  materialOf,
  meshOf,
  textureOf,
  wallGeometry,
} from "./meshes.js";

const UNDERSIDE = -0.12; // of the block, as a share of the relief
const GRAIN = 90; // metres after which the ground's mottling repeats
const { clamp } = THREE.MathUtils;

export class Land {
  #repeats = { value: 1 };
  #ground = new THREE.Mesh(undefined, addGrain(new THREE.MeshLambertMaterial(), this.#repeats));
  #walls = new THREE.Mesh(undefined, new THREE.MeshLambertMaterial({ color: 0x6b5d4c, side: THREE.DoubleSide }));
  #seaWalls = new THREE.Mesh(new THREE.BoxGeometry(0.999, 1, 0.999).translate(0, -0.5, 0), []);
  #beyond = new THREE.Group();
  #waters = new THREE.Group();
  #props = new THREE.Group();
  #land;
  #detail;
  #floor;
  markers = [];
  group = new THREE.Group().add(this.#ground, this.#walls, this.#seaWalls, this.#beyond, this.#waters, this.#props);

  constructor() {
    Object.assign(this.#ground, { castShadow: true, receiveShadow: true });
    this.#ground.material.normalScale.y = -1; // as rows run south
  }

  /** One metre of a person's or a tree's size, in units. */
  get metre() {
    return this.#land.lifeSize / this.#land.width;
  }

  /** How many times larger than life the walker is. */
  get stride() {
    return this.#land.stride;
  }

  show(land, detail, steepness) {
    const [isNewLand, isNewDetail] = [land.ground !== this.#land?.ground, detail.uv !== this.#detail?.uv];
    [this.#land, this.#detail] = [land, detail];
    if (isNewLand) this.#build(land);
    if (isNewLand || isNewDetail) this.#dress({ ...land, ...detail });
    this.group.scale.set(1 / land.width, steepness / land.relief, 1 / land.width);
    this.group.position.y = -land.sea * this.group.scale.y;
  }

  /** Show it as a block, or else with the sea running on to the horizon. */
  cutOut(isBlock) {
    this.#seaWalls.visible = isBlock;
    this.#beyond.visible = !isBlock;
  }

  /** The height of the ground, or of the water over it, on the very triangles that are drawn. */
  heightAt({ x, z }) {
    const { side } = this.#land;
    const [across, down] = [x, z].map((at) => clamp((at + 0.5) * (side - 1), 0, side - 1.001));
    const [east, south, first] = [across % 1, down % 1, Math.floor(down) * side + Math.floor(across)];
    const [nw, ne, sw, se] = [0, 1, side, side + 1].map((step) => this.#floor[first + step]);
    const metres =
      east + south < 1
        ? nw + (ne - nw) * east + (sw - nw) * south
        : se + (sw - se) * (1 - east) + (ne - se) * (1 - south);
    return metres * this.group.scale.y + this.group.position.y;
  }

  /** Where a ray first meets the ground or the water, within a distance. */
  hit(ray, far) {
    const point = new THREE.Vector3();
    for (let along = 0; along < far; along += 1 / this.#land.side) {
      ray.at(along, point);
      if (Math.max(Math.abs(point.x), Math.abs(point.z)) <= 0.5 && point.y < this.heightAt(point)) return point;
    }
    return null;
  }

  /** At the spawn point, or else on dry ground south of the summit, and facing the summit. */
  start() {
    const { side } = this.#land;
    const top = this.#floor.reduce((best, height, index, all) => (height > all[best] ? index : best), 0);
    const towards = new THREE.Vector3((top % side) / (side - 1) - 0.5, 0, Math.floor(top / side) / (side - 1) - 0.5);
    const spawn = this.markers.find(({ kind }) => kind === "spawn");
    if (spawn) return { at: this.placeOf(spawn), towards };
    const at = towards.clone();
    const step = new THREE.Vector3(0, 0, (towards.z > 0.3 ? -1 : 1) / side);
    while (at.distanceTo(towards) < 0.2 && this.heightAt(at.clone().addScaledVector(step, 3)) > 1e-6) at.add(step);
    return { at, towards };
  }

  placeOf(marker) {
    return new THREE.Vector3(...marker.position).multiply(this.group.scale).add(this.group.position);
  }

  #build({ width, relief, sea, side, floor, ground, waters, lifeSize }) {
    this.#floor = new Float32Array(floor);
    this.#repeats.value = width / lifeSize / GRAIN;
    for (const old of [this.#ground, this.#walls]) old.geometry.dispose();
    this.#ground.geometry = geometryOf(ground);
    this.#walls.geometry = wallGeometry(side, this.#ground.geometry.attributes.position, UNDERSIDE * relief);
    refill(this.#waters, waters.map(meshOf));

    const surface = waters.find(({ material }) => material.name === "sea");
    const water = surface && materialOf(surface.material);
    this.#seaWalls.material = [water, water, null, null, water, water];
    this.#seaWalls.scale.set(width, sea - UNDERSIDE * relief, width);
    this.#seaWalls.position.y = sea;
    refill(this.#beyond, surface ? openSea(this.#land, water) : []);
  }

  #dress({ uv, colours, normalMap, instances = [], built = [], markers = [] }) {
    const { geometry, material } = this.#ground;
    for (const old of [geometry, material.map, material.normalMap]) old?.dispose();
    geometry.setAttribute("uv", attribute(uv, 2));
    material.map = textureOf(colours, THREE.SRGBColorSpace);
    material.normalMap = textureOf(normalMap ?? [1, 1, [128, 128, 255]]);
    refill(this.#props, [...instances.flatMap(instancesOf), ...built.map(buildingsOf)]);
    this.markers = markers;
  }
}

const DEEP = new THREE.MeshLambertMaterial();

/** A surface and a floor all round the map. The floor has the colour of the deepest sea. */
function openSea({ width, sea, ground, colours }, water) {
  const points = new Float32Array(ground.positions);
  let deepest = 0;
  for (let index = 0; 3 * index < points.length; index++) {
    if (points[3 * index + 1] < points[3 * deepest + 1]) deepest = index;
  }
  const [red, green, blue] = new Uint8Array(colours[2], 3 * deepest, 3);
  DEEP.color.setRGB(red / 255, green / 255, blue / 255, THREE.SRGBColorSpace);
  const ring = () => new THREE.RingGeometry(width * Math.SQRT1_2, 6 * width, 4, 1, Math.PI / 4).rotateX(-Math.PI / 2);
  const surface = new THREE.Mesh(ring().translate(0, sea, 0), water);
  return [surface, new THREE.Mesh(ring().translate(0, points[3 * deepest + 1], 0), DEEP)];
}

function refill(group, meshes) {
  for (const old of group.children) {
    old.geometry.dispose();
    if (old.isInstancedMesh) old.dispose();
  }
  group.clear();
  for (const mesh of meshes) group.add(mesh);
}
