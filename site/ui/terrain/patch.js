// One square of ground with all that lies on it, as skerry/app/island/terrain/patches.py packs it.
import * as THREE from "three";
import { WHOLE, chooseQuarters, gridOf } from "./grid.js";
import { textureOf, withVertices } from "./kits.js";

const SKIRT = 0.25; // of a patch's width, below its lowest ground
const FLAT = [1, 1, [128, 128, 255, 255]];

const floats = (buffer) => new Float32Array(buffer);

export class Patch {
  group = new THREE.Group();
  mask = WHOLE;
  #quartered = []; // meshes, with all their triangles
  #textures = [];
  #quarters;

  /** A block's sides are drawn apart, so it has no skirt. */
  constructor(packed, kit, isBlock = false) {
    const { x, z, width, side, lowest, highest, markers, chart } = packed;
    Object.assign(this, { kit, x, z, width, side, lowest, highest, markers, chart });
    this.tuftCover = packed.tuftCover?.with(2, new Uint8Array(packed.tuftCover[2]));
    this.heights = floats(packed.heights);
    this.levels = packed.levels && floats(packed.levels);
    this.#quarters = packed.quarters.map(({ stands, circles, walls, decks }) => ({
      stands: Object.entries(stands).map(([name, rows]) => [name, floats(rows)]),
      circles: floats(circles),
      walls: floats(walls),
      decks: floats(decks),
    }));
    this.#addGround(packed, isBlock);
    for (const kind of ["ways", "water", "buildings"]) {
      const mesh = packed[kind];
      if (!mesh) continue;
      const geometry = withVertices(new THREE.BufferGeometry(), mesh);
      this.#add(kind, geometry, new Uint32Array(mesh.triangles), mesh.ends, { picture: kit.sheet });
    }
    this.group.position.set(x, 0, z);
  }

  /** What stands on the quarters that are drawn. */
  get parts() {
    return this.#quarters.filter((_, quarter) => this.mask & (1 << quarter));
  }

  show(mask) {
    if (mask === this.mask) return;
    this.mask = mask;
    for (const { mesh, triangles, ends } of this.#quartered) {
      const { geometry } = mesh;
      geometry.setDrawRange(0, chooseQuarters(triangles, ends, mask, geometry.index.array));
      geometry.index.needsUpdate = true;
      mesh.visible = geometry.drawRange.count > 0;
    }
  }

  /** The nearest is drawn first. A simple shader leaves out all that it can: software GL pays for a branch not taken. */
  prepare(eye, isSimple) {
    const [{ mesh }] = this.#quartered;
    const away = Math.max(Math.abs(eye.x - this.x), Math.abs(eye.z - this.z), this.width / 2);
    mesh.renderOrder = Math.floor(mesh.renderOrder) + away / (away + 1000);
    const [{ lit }, defines] = [mesh.userData, { IS_SIMPLE: isSimple, IS_DRY: isSimple && this.lowest > 0.1 }];
    if (lit.defines.IS_SIMPLE !== isSimple) Object.assign(lit, { defines, needsUpdate: true });
  }

  dispose() {
    for (const { mesh } of this.#quartered) this.kit.discard(mesh);
    for (const texture of this.#textures) texture.dispose();
    this.group.removeFromParent();
  }

  #addGround({ normals, colours, weights = [], bumps }, isBlock) {
    const { positions, triangles, ends, sources } = gridOf(this, isBlock ? undefined : this.lowest - SKIRT * this.width);
    const facing = new Float32Array(positions.length);
    facing.set(floats(normals));
    sources.forEach((sample, index) => facing.copyWithin(3 * (this.heights.length + index), 3 * sample, 3 * sample + 3));
    const geometry = withVertices(new THREE.BufferGeometry(), { position: positions.buffer, normal: facing.buffer });
    geometry.boundingSphere = new THREE.Sphere(
      new THREE.Vector3(0, (this.lowest + this.highest) / 2, 0),
      Math.hypot(this.width, this.width, this.highest - this.lowest) / 2,
    );
    const mipmaps = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };
    const pictures = { colours, bumps: bumps ?? FLAT, firstWeights: weights[0] ?? FLAT, secondWeights: weights[1] ?? FLAT };
    const textures = Object.entries(pictures).map(([name, pixels]) => [name, textureOf(pixels, isBlock ? mipmaps : {})]);
    this.#textures = textures.map(([, texture]) => texture);
    // The corner texels' centres lie on the corners.
    const toTexels = new THREE.Vector2().setScalar((1 - 1 / colours[0]) / this.width);
    this.#add("ground", geometry, triangles.subarray(0, ends.at(-1)), ends, { ...Object.fromEntries(textures), toTexels });
  }

  #add(kind, geometry, triangles, ends, uniforms) {
    geometry.setIndex(new THREE.BufferAttribute(triangles.slice(), 1));
    const mesh = this.kit.meshOf(kind, geometry, uniforms);
    this.#quartered.push({ mesh, triangles, ends });
    this.group.add(mesh);
  }
}
