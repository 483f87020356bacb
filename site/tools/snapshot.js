// Takes Python's memory snapshot for skerry/bundle/snapshot.py.
// Usage: node snapshot.js PYODIDE_FOLDER FOLDER IMPORTS
// Reads the packs `linked` and `others` in FOLDER, and writes `memory` and `modules.json` there.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import "./errors.js";
import { startPython, toggle } from "../boot/runtime.js";

const [runtime, folder, imports] = process.argv.slice(2);
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));

const stdLibURL = join(folder, "empty.zip");
writeFileSync(stdLibURL, "PK\x05\x06".padEnd(22, "\0"));

let initial, linkedCount;
const pyodide = await startPython(pathToFileURL(runtime), {
  linked: read("linked"),
  packs: [read("others")],
  prepare(emscripten, memory) {
    initial = memory.slice();
    linkedCount = Object.keys(emscripten.LDSO.loadedLibsByName).length;
  },
  stdLibURL,
  _makeSnapshot: true,
});

const modules = pyodide.runPython(`
import gc, json, os, sys
os.environ.update(PANEL_CDN_ROOT="vendor/panel/", BOKEH_RESOURCES="cdn")
exec(${JSON.stringify(imports)}, {})
gc.collect()
gc.freeze()
json.dumps(list(sys.modules))
`);
const unlinked = Object.keys(pyodide._module.LDSO.loadedLibsByName).slice(linkedCount);
if (unlinked.length > 0) throw new Error(`add these to LINKED: ${unlinked.join(", ")}`);

// Pyodide lists the packages that it finds, and refuses a snapshot unless that list is empty.
for (const name in pyodide.loadedPackages) delete pyodide.loadedPackages[name];
const snapshot = pyodide.makeMemorySnapshot();
toggle(snapshot, initial);
writeFileSync(join(folder, "memory"), snapshot);
writeFileSync(join(folder, "modules.json"), modules);
