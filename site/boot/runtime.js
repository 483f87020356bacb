// Starts Pyodide with its library in packs. snapshot.js builds the fast start on this.
import { DownloadError } from "./downloads.js";

const LIBRARY = "/lib/python3.14";
const ENVIRONMENT = {
  PYTHONPATH: LIBRARY,
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONNODEBUGRANGES: "1",
  PANEL_CDN_ROOT: "vendor/panel/",
  BOKEH_RESOURCES: "cdn",
};

/** The files in a pack (skerry/bundle/packs.py), as views of the pack's own memory. */
export function* filesIn(pack) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  for (const [name, size] of Object.entries(sizes)) {
    yield [`${LIBRARY}/${name}`, pack.subarray(offset, (offset += size))];
  }
}

export function write(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

export function mount(FS, pack) {
  for (const [path, content] of filesIn(pack)) write(FS, path, content);
}

/**
 * `folder` is the URL of Pyodide's scripts, with its last slash. `packs` promise packs, and `options`
 * go to its loader. `prepare(emscripten)` runs last before Python.
 */
export async function startPython(folder, { packs, prepare, ...options }) {
  // A snapshot remembers whether the engine could switch stacks. Not all can, so none may.
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;

  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${folder}pyodide.mjs`),
    import(`${folder}pyodide.asm.mjs`),
  ]).catch((error) => Promise.reject(new DownloadError(error.message)));
  let emscripten, fail;
  const failed = new Promise((_, reject) => (fail = reject));

  async function beforePython(FS) {
    for (const pack of packs) mount(FS, await pack);
    await prepare?.(emscripten); // by now every other start-up hook has run
  }

  const loading = loadPyodide({
    env: { ...ENVIRONMENT },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    createPyodideModule: (settings) => createModule((emscripten = settings)),
    // Pyodide would carry on past a failure here, so it is kept waiting instead.
    fsInit: (FS) => beforePython(FS).catch((error) => new Promise(() => fail(error))),
    _sysExecutable: "python",
    ...options,
  });
  return Promise.race([loading, failed]);
}
