// The patches that Python has sent: a block to be seen from above, and tiles that sharpen round the walker.
import * as THREE from "three";
import { Footing } from "./footing.js";
import { WHOLE, quarterAt } from "./grid.js";
import { Kit } from "./kits.js";
import { Patch } from "./patch.js";
import { Plants } from "./plants.js";
import { sidesOf } from "./sides.js";

const SCREEN = new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]); // one triangle that covers it

export class Land {
  scene = new THREE.Scene();
  ground = new THREE.Group(); // measured from the middle of the recipe's tile, and moved by the floating origin
  footing = new Footing();
  shown = [];
  block;
  /** Of what is shown: its kit with its plants and sky, and the facts of its world. */
  outfit;
  facts;
  #tiles = new Map();
  #facts = {};
  #outfits = new Map();
  #sides;
  #uniforms;

  constructor(uniforms) {
    this.#uniforms = uniforms;
    this.scene.add(this.ground);
  }

  /** Take one message of skerry/app/island/terrain/view.py. */
  receive({ kit, block, tile, facts, drop = [], isNewWorld }) {
    if (kit) this.#addKit(kit);
    if (block) {
      this.#dropBlock();
      this.block = new Patch(block, this.#outfits.get(block.kit).kit, true);
      this.block.group.add((this.#sides = sidesOf(this.block, facts)));
      this.#facts.block = facts;
    }
    for (const key of isNewWorld ? [...this.#tiles.keys()] : drop) {
      this.#tiles.get(key)?.dispose();
      this.#tiles.delete(key);
    }
    if (tile) {
      this.#tiles.get(tile.key)?.dispose();
      this.#tiles.set(tile.key, Object.assign(new Patch(tile, this.#outfits.get(tile.kit).kit), { parent: tile.parent }));
      this.#facts.tiles = facts;
    }
  }

  /** Show the tiles to someone who walks, if there are any, and otherwise the block. */
  arrange(isWalking) {
    const hasTiles = isWalking && this.#tiles.size > 0;
    const masks = new Map([...this.#tiles.values()].map((tile) => [tile, WHOLE]));
    for (const tile of this.#tiles.values()) {
      const parent = this.#tiles.get(tile.parent);
      if (parent) masks.set(parent, masks.get(parent) & ~(1 << quarterAt(tile.x - parent.x, tile.z - parent.z)));
    }
    masks.forEach((mask, tile) => tile.show(mask));
    this.shown = hasTiles ? [...masks.keys()] : this.block ? [this.block] : [];
    this.facts = hasTiles ? this.#facts.tiles : this.#facts.block;
    this.outfit = this.#outfits.get(this.shown[0]?.kit.name);
    this.footing.use(this.shown, this.facts?.hasSea);
    this.ground.clear();
    for (const patch of this.shown) this.ground.add(patch.group);
    for (const outfit of this.#outfits.values()) {
      outfit.plants.group.visible = outfit === this.outfit;
      outfit.sky.visible = isWalking && outfit === this.outfit;
    }
    this.#dropUnusedKits();
  }

  /** Where a ray first meets the ground or the water, within a distance. Its steps grow with the distance. */
  hit(ray, far, stretch = 1) {
    const point = new THREE.Vector3();
    for (let along = 2; along < far; along += this.shown.length > 1 ? 2 + along / 16 : this.shown[0].width / 512) {
      const { x, y, z } = ray.at(along, point);
      if (this.footing.patchAt(x, z) && y < stretch * this.footing.surfaceAt(x, z)) return point;
    }
    return null;
  }

  #addKit(packed) {
    const outfit = this.#outfits.get(packed.name) ?? this.#outfitOf(new Kit(packed, this.#uniforms));
    this.#outfits.delete(packed.name); // so that it is the newest
    this.#outfits.set(packed.name, outfit);
  }

  #outfitOf(kit) {
    const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(SCREEN, 3));
    const outfit = { kit, plants: new Plants(kit), sky: Object.assign(kit.meshOf("sky", geometry), { frustumCulled: false }) };
    this.scene.add(outfit.plants.group, outfit.sky);
    return outfit;
  }

  /** Python counts on the plain kit and the newest other one. */
  #dropUnusedKits() {
    const newest = [...this.#outfits.values()].findLast(({ kit }) => !kit.isPlain);
    const used = new Set([newest, this.block, ...this.#tiles.values()].map((each) => each?.kit));
    for (const { kit, plants, sky } of this.#outfits.values()) {
      if (kit.isPlain || used.has(kit)) continue;
      plants.dispose();
      kit.discard(sky);
      kit.dispose();
      this.#outfits.delete(kit.name);
    }
  }

  #dropBlock() {
    this.block?.kit.discard(this.#sides);
    this.block?.dispose();
  }
}
