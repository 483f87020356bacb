// Runs a Python script under Pyodide in Node, with folders of this machine mounted.
// Usage: node python.js PYODIDE_FOLDER SCRIPT [MOUNT_POINT=FOLDER ...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import "./errors.js";

const [runtime, script, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({
  indexURL: runtime, // or Pyodide guesses it from a stack trace, and misreads brackets and accents
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
});

for (const mount of mounts) {
  const [, point, folder] = mount.match(/^(.*?)=(.*)$/);
  pyodide.mountNodeFS(point, folder);
}
await pyodide.runPythonAsync(readFileSync(script, "utf8"), { filename: script });
process.exit(); // tasks that the script left running would keep Node alive
