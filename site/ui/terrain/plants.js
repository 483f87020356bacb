// Trees, rocks and grass of all the patches together: one draw call for each form of each model.
import * as THREE from "three";
import { scatterTufts } from "./grass.js";
import { CASTERS, withVertices } from "./kits.js";

const ROW = 8; // x, y, z, size, turn and a linear tint
const SWAY = { tree: 0.008, tuft: 0.09 }; // of its height, at its top
const GLOW = 0.6;
const ALOOF = 0.7; // of its height. A far form takes the light that falls so far towards the sun
const UNLIMITED = 1e9;
export const REFILL_METRES = 4; // that the eye may move before the batches are filled again

class Batch {
  #rows = new Float32Array(0);
  #buffer;
  #count = 0;

  constructor(kit, shape, sway, aloof = 0) {
    const geometry = withVertices(new THREE.InstancedBufferGeometry(), shape);
    geometry.setIndex(new THREE.BufferAttribute(new Uint32Array(shape.triangles), 1));
    this.mesh = kit.meshOf("plants", geometry, { picture: kit.atlas, sway, aloof, glow: sway ? GLOW : 0, reach: UNLIMITED });
    Object.assign(this.mesh, { frustumCulled: false, visible: false });
  }

  add(x, y, z, size, turn, red, green, blue) {
    if (ROW * this.#count === this.#rows.length) {
      const full = this.#rows;
      (this.#rows = new Float32Array(2 * full.length + 64 * ROW)).set(full);
    }
    const [rows, at] = [this.#rows, ROW * this.#count++];
    rows[at] = x;
    rows[at + 1] = y;
    rows[at + 2] = z;
    rows[at + 3] = size;
    rows[at + 4] = turn;
    rows[at + 5] = red;
    rows[at + 6] = green;
    rows[at + 7] = blue;
  }

  /** Draw what was added since the last call. Things shrink to nothing towards `reach`. */
  show(reach = UNLIMITED) {
    const { geometry, userData } = this.mesh;
    if (this.#count && this.#buffer?.array !== this.#rows) {
      geometry.dispose(); // a buffer on the GPU cannot grow
      this.#buffer = new THREE.InstancedInterleavedBuffer(this.#rows, ROW).setUsage(THREE.DynamicDrawUsage);
      for (const [name, size, offset] of [["rowPlace", 4, 0], ["rowTurn", 1, 4], ["rowTint", 3, 5]]) {
        geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#buffer, size, offset));
      }
    }
    if (this.#count) {
      this.#buffer.clearUpdateRanges();
      this.#buffer.addUpdateRange(0, ROW * this.#count);
      this.#buffer.needsUpdate = true;
    }
    userData.lit.uniforms.reach.value = reach;
    this.mesh.visible = this.#count > 0;
    geometry.instanceCount = this.#count;
    this.#count = 0;
  }
}

export class Plants {
  group = new THREE.Group();
  #kit;
  #models = new Map();
  #tufts;

  constructor(kit) {
    this.#kit = kit;
    const batchOf = (...look) => {
      const batch = new Batch(kit, ...look);
      this.group.add(batch.mesh);
      return batch;
    };
    for (const [name, model] of Object.entries(kit.models)) {
      const sway = model.sways ? SWAY.tree : 0;
      const [near, far] = [batchOf(model.near, sway), model.far && batchOf(model.far, sway, ALOOF)];
      this.#models.set(name, { near, far, nearM: model.nearM, farM: model.farM ?? UNLIMITED });
    }
    this.#tufts = kit.tufts.map((tuft) => batchOf(tuft.shape, SWAY.tuft));
    for (const { mesh } of this.#tufts) mesh.layers.disable(CASTERS);
  }

  /** With no `eye`, the land is seen from above: every tree has its far form, and nothing smaller shows. */
  refill(patches, footing, origin, eye, level) {
    this.group.renderOrder = eye ? 0 : 1; // from above, the canvas is clear until the ground is drawn
    const reachOf = (model) => (eye ? Math.min(model.farM, level.trees) : model.farM < UNLIMITED ? 0 : UNLIMITED);
    for (const patch of patches) {
      const [east, south] = [patch.x - origin.x, patch.z - origin.z];
      const [eyeX, eyeY, eyeZ] = eye ? [eye.x - patch.x, eye.y, eye.z - patch.z] : [0, UNLIMITED / 2, 0];
      for (const [name, rows] of patch.parts.flatMap((part) => part.stands)) {
        const model = this.#models.get(name);
        const [nearSquared, farSquared] = [(model.nearM * level.close) ** 2, reachOf(model) ** 2];
        // Rows are shuffled, so the first are spread evenly.
        const end = eye || this.#kit.isPlain ? rows.length : ROW * Math.ceil((Math.min(level.close, 1) * rows.length) / ROW);
        for (let at = 0; at < end; at += ROW) {
          const squared = (rows[at] - eyeX) ** 2 + (rows[at + 1] - eyeY) ** 2 + (rows[at + 2] - eyeZ) ** 2;
          if (squared >= farSquared) continue;
          const batch = squared < nearSquared ? model.near : (model.far ?? model.near);
          batch.add(rows[at] + east, rows[at + 1], rows[at + 2] + south, rows[at + 3], rows[at + 4], rows[at + 5], rows[at + 6], rows[at + 7]);
        }
      }
    }
    for (const model of this.#models.values()) for (const batch of [model.near, model.far]) batch?.show(reachOf(model));

    const hasGrass = eye && eye.y - footing.groundAt(eye.x, eye.z) < level.grass;
    this.#tufts.forEach((batch, kind) => {
      const tuft = this.#kit.tufts[kind];
      const add = (x, y, z, size, turn, light) => batch.add(x - origin.x, y, z - origin.z, size, turn, light, light, light);
      if (hasGrass) scatterTufts(footing, eye, level.grass + REFILL_METRES, kind, tuft, add);
      batch.show(level.grass);
    });
  }

  dispose() {
    for (const mesh of [...this.group.children]) this.#kit.discard(mesh);
    this.group.removeFromParent();
  }
}
