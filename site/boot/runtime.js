// Starts Pyodide, either to take its memory snapshot (tools/snapshot.js) or from that snapshot.
//
// Pyodide's snapshots are experimental and know nothing of compiled modules such as numpy's. These
// are linked here before Python runs, in one order, so that they lie at the same addresses both
// times. This leans on Emscripten's internals: Pyodide is pinned, and tests/browser starts it.

const LIBRARY = "/lib/python3.14";

/** The files in a pack (skerry/bundle/packs.py), as views of the pack's own memory. */
function* filesIn(pack) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  for (const [name, size] of Object.entries(sizes)) {
    yield [`${LIBRARY}/${name}`, pack.subarray(offset, (offset += size))];
  }
}

function write(FS, path, content) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

export function mount(FS, pack) {
  for (const [path, content] of filesIn(pack)) write(FS, path, content);
}

async function link(emscripten, pack) {
  for (const [path, code] of filesIn(pack)) {
    const exports = await emscripten.loadWebAssemblyModule(code, { loadAsync: true }, path, {});
    emscripten.newDSO(path, undefined, exports).global = false;
    // Importing it would copy the whole file to the heap, only to find it linked already.
    write(emscripten.FS, path, code.slice(0, 8));
  }
}

/**
 * Python calls C through a trampoline that only some engines can run, so no snapshot may point at
 * it. Takes it away, and returns a function that puts it back.
 */
function liftTrampoline(emscripten) {
  const offset = emscripten.HEAP32[emscripten.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const slot = (emscripten.__PyRuntime + offset) / 4;
  const trampoline = emscripten.HEAP32[slot];
  if (trampoline === 0) emscripten.wasmTable.grow(1); // its place in the table of functions
  emscripten.HEAP32[slot] = 0;
  return () => (emscripten.HEAP32[slot] = trampoline);
}

/** Snapshots travel XORed with the memory that Python starts from: what is unchanged costs nothing. */
export function toggle(snapshot, initial) {
  const words = new Uint32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4);
  const start = words[1] / 4; // the header says where the memory begins
  for (let i = 0; i < initial.length; i++) words[start + i] ^= initial[i];
}

/**
 * `folder` is the URL of Pyodide's scripts, and `options` go to its loader. `linked` and `packs`
 * promise packs. `prepare(emscripten, initial)` runs last before Python, with the memory so far.
 */
export async function startPython(folder, { linked, packs, prepare, ...options }) {
  // A snapshot remembers whether the engine could switch stacks. Not all can, so none may.
  delete WebAssembly.Suspending;
  delete WebAssembly.Suspender;

  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(`${folder}/pyodide.mjs`),
    import(`${folder}/pyodide.asm.mjs`),
  ]);
  let emscripten, restoreTrampoline, fail;
  const failed = new Promise((_, reject) => (fail = reject));

  async function beforePython(FS) {
    const linkedPack = await linked; // by now every other start-up hook has run
    restoreTrampoline = liftTrampoline(emscripten);
    await link(emscripten, linkedPack);
    for (const pack of packs) mount(FS, await pack);
    const end = emscripten.HEAPU32[emscripten._emscripten_get_sbrk_ptr() / 4];
    await prepare(emscripten, emscripten.HEAPU32.subarray(0, end / 4));
  }

  const loading = loadPyodide({
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    createPyodideModule: (settings) => createModule((emscripten = settings)),
    // Pyodide would carry on past a failure here, so it is kept waiting instead.
    fsInit: (FS) => beforePython(FS).catch((error) => new Promise(() => fail(error))),
    _sysExecutable: "python",
    ...options,
  });
  const pyodide = await Promise.race([loading, failed]);
  if (options._loadSnapshot) restoreTrampoline();
  return pyodide;
}
