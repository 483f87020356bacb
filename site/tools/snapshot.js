// Takes Python's memory snapshot for skerry/bundle/snapshot.py.
// Usage: node snapshot.js PYODIDE_FOLDER FOLDER IMPORTS
// Reads the packs `linked` and `others` in FOLDER, and writes `memory`, `layout` and `modules.json` there,
// and as `patches` the text that IMPORTS gives that name.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import "./errors.js";
import { layoutOf, recodeSnapshot, startLinked } from "../boot/snapshot.js";

const [runtime, folder, imports] = process.argv.slice(2);
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));

const stdLibURL = join(folder, "empty.zip");
writeFileSync(stdLibURL, "PK\x05\x06".padEnd(22, "\0"));

let initial, layout, linkedCount;
const pyodide = await startLinked(`${pathToFileURL(runtime)}/`, {
  linked: read("linked"),
  packs: [read("others")],
  prepare(emscripten, memory) {
    initial = memory.slice();
    layout = layoutOf(emscripten, memory);
    linkedCount = Object.keys(emscripten.LDSO.loadedLibsByName).length;
  },
  indexURL: runtime,
  stdLibURL,
  _makeSnapshot: true,
});

const names = pyodide.toPy({ patches: "[]" });
pyodide.runPython(imports, { globals: names });
writeFileSync(join(folder, "patches"), names.get("patches"));
names.clear();
names.destroy();
const modules = pyodide.runPython(`
import gc, json, sys
gc.collect()
gc.freeze()
json.dumps(list(sys.modules))
`);
const unlinked = Object.keys(pyodide._module.LDSO.loadedLibsByName).slice(linkedCount);
if (unlinked.length > 0) throw new Error(`add these to LINKED: ${unlinked.join(", ")}`);

// Pyodide lists the packages that it finds, and refuses a snapshot unless that list is empty.
for (const name in pyodide.loadedPackages) delete pyodide.loadedPackages[name];
zeroUnusedMemory(pyodide._module);
const snapshot = withoutSpareMemory(pyodide.makeMemorySnapshot(), pyodide._module);
recodeSnapshot(snapshot, initial);
writeFileSync(join(folder, "memory"), snapshot);
writeFileSync(join(folder, "layout"), layout);
writeFileSync(join(folder, "modules.json"), modules);

/** The memory grows in large steps, and its end has not been used yet. */
function withoutSpareMemory(snapshot, emscripten) {
  return snapshot.subarray(0, snapshot.length - emscripten.HEAPU8.length + emscripten._sbrk(0));
}

/** What Python has freed, or left on the C stack, would otherwise be downloaded too. */
function zeroUnusedMemory(emscripten) {
  const end = emscripten._sbrk(0);
  const blocks = [];
  for (let size = 2 ** 20; size >= 8; size = Math.floor(size * 0.75)) {
    let block;
    while ((block = emscripten._malloc(size)) + size <= end) {
      emscripten.HEAPU8.fill(0, block, block + size);
      blocks.push(block);
    }
    emscripten._free(block);
  }
  for (const block of blocks) emscripten._free(block);
}
