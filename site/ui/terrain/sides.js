// The four cut faces of the block that is seen from above.
import * as THREE from "three";

const UNDERSIDE = 0.12; // of the relief, below height 0

/** They reach up to the ground's rim, or to the sea over it. */
export function sidesOf({ heights, side, width, kit }, { hasSea, sea, relief }) {
  const last = side - 1;
  const faces = [
    [(at) => [last, at], [0, 0, 1]],
    [(at) => [last - at, last], [1, 0, 0]],
    [(at) => [0, last - at], [0, 0, -1]],
    [(at) => [at, 0], [-1, 0, 0]],
  ];
  const [position, normal, top, triangles] = [[], [], [], []];
  for (const [sampleAt, outwards] of faces) {
    for (let at = 0; at < side; at++) {
      const [row, column] = sampleAt(at);
      const [x, ground, z] = [(column / last - 0.5) * width, heights[row * side + column], (row / last - 0.5) * width];
      const here = top.length;
      if (at) triangles.push(here - 2, here - 1, here, here, here - 1, here + 1);
      position.push(x, hasSea ? Math.max(ground, 0) : ground, z, x, -sea - UNDERSIDE * relief, z);
      normal.push(...outwards, ...outwards);
      top.push(ground, ground);
    }
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(position, 3))
    .setAttribute("normal", new THREE.Float32BufferAttribute(normal, 3))
    .setAttribute("top", new THREE.Float32BufferAttribute(top, 1))
    .setIndex(triangles);
  return kit.meshOf("sides", geometry);
}
