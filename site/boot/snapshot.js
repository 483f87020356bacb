// Starts Pyodide, either to take its memory snapshot (tools/snapshot.js) or from that snapshot.
//
// Pyodide's snapshots are experimental and know nothing of compiled modules such as numpy's. These
// are linked here before Python runs, in one order, so that they lie at the same addresses both
// times. This leans on Emscripten's internals: Pyodide is pinned, and tests/browser starts it.
import { filesIn, startPython, write } from "./runtime.js";
import { alignFunctionTable } from "./table.js";

const REACH = 4096; // bytes
const RARE = -(2 ** 29);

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

/** Turn a snapshot into the form in which it travels, which compresses better, or back again. */
export function recodeSnapshot(snapshot, initial) {
  const start = new Uint32Array(snapshot.buffer, snapshot.byteOffset)[1]; // of the memory, after a header
  const words = new Int32Array(snapshot.buffer, snapshot.byteOffset + start, (snapshot.length - start) / 4);
  // What has not changed since Python started becomes zero.
  for (let i = 0; i < initial.length; i++) words[i] ^= initial[i];
  swapNearPointers(words, initial.length);
}

/**
 * Objects that were made together point at each other, and those distances repeat where the
 * addresses do not. So the values near a word's own address trade places with a range that is rare.
 */
function swapNearPointers(words, first) {
  for (let i = first; i < words.length; i++) {
    const word = words[i];
    const near = 4 * i - REACH;
    if ((word - near) >>> 0 < 2 * REACH) words[i] = word - near + RARE;
    else if ((word - RARE) >>> 0 < 2 * REACH) words[i] = word - RARE + near;
  }
}

/** What a snapshot takes for granted: the size of the table of functions, and the memory before Python. */
export function layoutOf(emscripten, initial) {
  let checksum = 0;
  for (let i = 0; i < initial.length; i++) checksum = (Math.imul(checksum, 31) + initial[i]) | 0;
  return `${emscripten.wasmTable.length} functions, ${initial.length} words, checksum ${checksum >>> 0}`;
}

/**
 * As `startPython`, with the compiled modules of the pack `linked` linked first.
 * `prepare(emscripten, initial)` is also given the memory so far.
 */
export async function startLinked(folder, { linked, prepare, ...options }) {
  let restoreTrampoline;
  const pyodide = await startPython(folder, {
    ...options,
    async prepare(emscripten) {
      restoreTrampoline = liftTrampoline(emscripten);
      await link(emscripten, await linked);
      const end = emscripten.HEAPU32[emscripten._emscripten_get_sbrk_ptr() / 4];
      await prepare(emscripten, emscripten.HEAPU32.subarray(0, end / 4));
    },
  });
  if (options._loadSnapshot) restoreTrampoline();
  return pyodide;
}

/** Start from the snapshot `memory`. Throws unless this engine has the `layout` that it was taken with. */
export function restorePython(folder, { memory, layout, ...options }) {
  alignFunctionTable();
  return startLinked(folder, {
    ...options,
    async prepare(emscripten, initial) {
      const found = layoutOf(emscripten, initial);
      if (found !== layout) throw new Error(`the snapshot needs ${layout}, and this engine has ${found}`);
      const snapshot = await memory;
      recodeSnapshot(snapshot, initial);
      emscripten.growMemory(snapshot.length);
      const { restoreSnapshot } = emscripten.API;
      emscripten.API.restoreSnapshot = () => restoreSnapshot(snapshot);
    },
    // Given the real one, Pyodide would wait for its last byte before it linked anything.
    _loadSnapshot: new Uint8Array(),
  });
}
