// three.js objects from the arrays that skerry/app/island/terrain.py sends.
import * as THREE from "three";
import { draw } from "../kit.js";

const UP = new THREE.Vector3(0, 1, 0);

export const attribute = (buffer, size) => new THREE.BufferAttribute(new Float32Array(buffer), size);

export function geometryOf({ positions, normals, triangles }) {
  return new THREE.BufferGeometry()
    .setAttribute("position", attribute(positions, 3))
    .setAttribute("normal", attribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(new Uint32Array(triangles), 1));
}

// Kept by name, since a material that is thrown away takes its compiled shader with it.
const materials = new Map();

export function materialOf({ name, colour, roughness, opacity, is_two_sided: isTwoSided }) {
  if (!materials.has(name)) {
    const options = { color: `#${colour}`, side: isTwoSided ? THREE.DoubleSide : THREE.FrontSide };
    const water = { opacity, transparent: true, shininess: 8 / roughness ** 2, specular: 0x555555 };
    const material =
      opacity < 1 ? new THREE.MeshPhongMaterial({ ...options, ...water }) : new THREE.MeshLambertMaterial(options);
    materials.set(name, material);
  }
  return materials.get(name);
}

export function meshOf(part) {
  return Object.assign(new THREE.Mesh(geometryOf(part), materialOf(part.material)), { receiveShadow: true });
}

export function buildingsOf(part) {
  return Object.assign(meshOf(part), { castShadow: true });
}

/** A mesh for each part of a model. `rows` hold x, y, z, size and turn. */
export function instancesOf({ parts, rows }) {
  const values = new Float32Array(rows);
  const count = values.length / 5;
  const meshes = parts.map((part) => new THREE.InstancedMesh(geometryOf(part), materialOf(part.material), count));
  const [matrix, tint] = [new THREE.Matrix4(), new THREE.Color()];
  for (let index = 0; index < count; index++) {
    const [x, y, z, size, turn] = values.subarray(5 * index, 5 * index + 5);
    matrix.makeRotationAxis(UP, turn).scale({ x: size, y: size, z: size }).setPosition(x, y, z);
    tint.setRGB(1 + 0.25 * Math.sin(7 * turn), 1 + 0.15 * Math.sin(5 * turn), 1);
    for (const mesh of meshes) {
      mesh.setMatrixAt(index, matrix);
      mesh.setColorAt(index, tint);
    }
  }
  return meshes.map((mesh) => Object.assign(mesh, { castShadow: true, receiveShadow: true }));
}

export function textureOf(pixels, colorSpace = THREE.NoColorSpace) {
  const canvas = document.createElement("canvas");
  draw(canvas, pixels);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace, flipY: false, anisotropy: 4 });
}

/** A strip that hangs from the edge of a grid of `points`, all the way round, to `bottom`. */
export function wallGeometry(side, points, bottom) {
  const last = side - 1;
  const edges = [(i) => [0, i], (i) => [i, last], (i) => [last, last - i], (i) => [last - i, 0]];
  const rim = edges.flatMap((edge) => Array.from({ length: side }, (_, i) => edge(i)));
  const geometry = new THREE.PlaneGeometry(1, 1, rim.length - 1, 1);
  rim.forEach(([row, column], index) => {
    const { x, y, z } = new THREE.Vector3().fromBufferAttribute(points, row * side + column);
    geometry.attributes.position.setXYZ(index, x, y, z);
    geometry.attributes.position.setXYZ(index + rim.length, x, bottom, z);
  });
  geometry.computeVertexNormals();
  return geometry;
}

/** Mottle a material at a scale that only someone standing on it sees. */
export function addGrain(material, repeats) {
  const speckle = Uint8Array.from({ length: 128 * 128 }, () => 255 * THREE.MathUtils.seededRandom());
  const grain = Object.assign(new THREE.DataTexture(speckle, 128, 128, THREE.RedFormat), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { grain: { value: grain }, repeats });
    shader.fragmentShader = `uniform sampler2D grain; uniform float repeats;\n${shader.fragmentShader}`.replace(
      "#include <map_fragment>",
      `$&
      vec2 at = vMapUv * repeats;
      diffuseColor.rgb *= 0.65 + 0.3 * texture2D(grain, at).r + 0.4 * texture2D(grain, at.yx * 9.7).r;`,
    );
  };
  return material;
}
