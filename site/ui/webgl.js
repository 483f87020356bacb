// Whether the 3D view can be shown. It is asked before terrain.js, which needs three.js, is loaded.

const THREE = ["three.module.js", "three.core.js", "addons/controls/OrbitControls.js"];
const SCRIPTS = "footing full-screen grass grid kits labels land minimap orbit patch plants quality reports shaders shadows sides stage steering walker";
const OURS = [...SCRIPTS.split(" ").map((name) => `${name}.js`), "terrain.css"];
const FILES = [...THREE.map((name) => `../vendor/three/${name}`), ...OURS.map((name) => `terrain/${name}`)];

/** "" if all is there, and otherwise what is missing: "webgl" or "download". */
export async function missingFor3D() {
  if (!document.createElement("canvas").getContext("webgl2")) return "webgl";
  try {
    // A browser never repeats an import that failed, so fetch the files first.
    await Promise.all(FILES.map(prefetch));
    await import("./terrain.js");
    return "";
  } catch {
    return "download";
  }
}

async function prefetch(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not arrive`);
  await response.arrayBuffer();
}
