// What the patches of one climate share: shaders, textures and models. See skerry/app/island/terrain/kits.py.
import * as THREE from "three";
import { shadersOf } from "./shaders.js";

export const CASTERS = 1; // the layer of all that casts a shadow
const BLENDED = { transparent: true, depthWrite: false };
const KEEPING_ALPHA = { blendSrc: THREE.OneFactor, blendDst: THREE.ZeroFactor, blendSrcAlpha: THREE.ZeroFactor, blendDstAlpha: THREE.OneFactor };
const OPTIONS = {
  ways: BLENDED,
  water: { ...BLENDED, side: THREE.DoubleSide, forceSinglePass: true },
  // A leaf's edge covers part of a pixel, but must not make the canvas itself clear there.
  plants: { alphaToCoverage: true, blending: THREE.CustomBlending, ...KEEPING_ALPHA },
  sky: { depthWrite: false },
  sides: { side: THREE.DoubleSide },
};
// Near things first, so that what they hide is never shaded.
const ORDER = ["buildings", "plants", "ground", "sides", "sky", "ways", "water"];
const CAST_SHADOWS = ["buildings", "plants", "ground"];
const TILING = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping };
const MIPMAPPED = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };

export class Kit {
  #shaders = new Map();
  #programs = new Map(); // a material of each kind is kept, as the last to go takes its compiled shader with it
  #uniforms;
  #textures;

  /** `uniforms` are those of the light, which every material shares. */
  constructor(packed, uniforms) {
    const { name, source, vertexSource, isPlain, atmosphere, models, tufts } = packed;
    Object.assign(this, { name, source, vertexSource, isPlain, atmosphere, models, tufts });
    const [albedo, normals] = [packed.albedo, packed.normals].map(layersOf);
    this.atlas = textureOf(packed.atlas, { colorSpace: THREE.SRGBColorSpace, ...MIPMAPPED });
    this.sheet = textureOf(packed.sheet, { colorSpace: THREE.SRGBColorSpace, ...MIPMAPPED, ...TILING });
    this.#textures = [albedo, normals, this.atlas, this.sheet];
    this.#uniforms = { ...uniforms, ground_albedo: { value: albedo }, ground_normals: { value: normals } };
  }

  /** `own` has the values of the mesh's own uniforms. */
  meshOf(kind, geometry, own = {}) {
    if (!this.#shaders.has(kind)) this.#shaders.set(kind, shadersOf(kind, this));
    const { vertex: vertexShader, fragment, shadow } = this.#shaders.get(kind);
    const uniforms = { ...this.#uniforms };
    for (const [name, value] of Object.entries(own)) uniforms[name] = { value };
    const materialOf = (fragmentShader, options) =>
      new THREE.RawShaderMaterial({ glslVersion: THREE.GLSL3, uniforms, vertexShader, fragmentShader, ...options });
    const mesh = new THREE.Mesh(geometry, materialOf(fragment, OPTIONS[kind]));
    mesh.renderOrder = ORDER.indexOf(kind);
    mesh.userData = { kind, lit: mesh.material, shadow: materialOf(shadow, { colorWrite: false }) };
    if (CAST_SHADOWS.includes(kind)) mesh.layers.enable(CASTERS);
    return mesh;
  }

  /** Free a mesh that `meshOf` made. */
  discard(mesh) {
    mesh.removeFromParent();
    mesh.geometry.dispose();
    const { kind, lit, shadow } = mesh.userData;
    if (this.#programs.has(kind)) for (const material of [lit, shadow]) material.dispose();
    else this.#programs.set(kind, [lit, shadow]);
  }

  setAnisotropy(anisotropy) {
    for (const texture of this.#textures) {
      if (texture.anisotropy !== anisotropy) Object.assign(texture, { anisotropy, needsUpdate: true });
    }
  }

  dispose() {
    for (const each of [...this.#textures, ...[...this.#programs.values()].flat()]) each.dispose();
  }
}

const FILTERED = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true };

/** Of RGBA pixels, as `packed` in skerry/app/kit/pictures.py gives them. */
export function textureOf([width, height, buffer], options = {}) {
  return Object.assign(new THREE.DataTexture(new Uint8Array(buffer), width, height), FILTERED, options);
}

function layersOf([side, count, buffer]) {
  return Object.assign(new THREE.DataArrayTexture(new Uint8Array(buffer), side, side, count), FILTERED, MIPMAPPED, TILING);
}

const SIZES = { position: 3, normal: 3, colour: 3, uv: 2, uv2: 2 };

/** Give a geometry the attributes of a packed mesh. */
export function withVertices(geometry, mesh) {
  for (const [name, size] of Object.entries(SIZES)) {
    if (mesh[name]) geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(mesh[name]), size));
  }
  return geometry;
}
