// Runs Python off the main thread, so that the page never freezes. One worker runs the page, and
// site/ui/background.js starts others for long jobs.
import { DamagedError, download, DownloadError, downloadNow } from "./downloads.js";
import { mount, startPython } from "./runtime.js";
import { restorePython } from "./snapshot.js";

const PYODIDE = new URL("../vendor/pyodide/", import.meta.url).href;
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA=="; // the standard library is in packs

function fail(error) {
  let trouble = "stopped";
  if (error instanceof DownloadError) trouble = "download";
  if (error instanceof WebAssembly.CompileError) trouble = "browser";
  postMessage({ kind: "failed", trouble, detail: error.message });
}

/**
 * Pyodide fetches its interpreter itself and hangs if that fails, so it is handed the bytes. They
 * are compiled at once, while its scripts may still be on their way.
 */
function supplyInterpreter(bytes) {
  const { fetch } = self;
  const compiled = bytes.then((code) => WebAssembly.compile(code));
  compiled.catch(fail);
  self.fetch = (url, options) => (String(url).endsWith("pyodide.asm.wasm") ? bytes : fetch(url, options));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      return new Promise(() => fail(error));
    }
  };
}

/** Python from the snapshot or, if `ordinary`, with the modules that the snapshot holds still to import. */
function loadPython({ files, layout }, ordinary) {
  const roles = ["interpreter", "linked", "library", "skerry", ordinary ? "ordinary" : "memory"];
  const wanted = Object.fromEntries(roles.map((role) => [role, files[role]]));
  const arriving = download(wanted, (done, total) => postMessage({ kind: "progress", done, total }));
  // A damaged snapshot is one that fails to start: the page can do without it.
  arriving.memory &&= arriving.memory.catch((error) => {
    throw error instanceof DamagedError ? new Error(error.message) : error;
  });
  Promise.all(Object.values(arriving)).catch(fail);
  const { interpreter, linked, memory, library, skerry } = arriving;
  supplyInterpreter(interpreter);
  const options = { indexURL: PYODIDE, stdLibURL: EMPTY_ZIP, stderr: console.error };
  if (ordinary) return startPython(PYODIDE, { ...options, packs: [library, skerry, linked, arriving.ordinary] });
  return restorePython(PYODIDE, { ...options, packs: [library, skerry], linked, memory, layout });
}

function post(text, arrays) {
  const buffers = arrays.map((array) => array.buffer);
  postMessage({ text, buffers }, buffers);
}

async function wake({ manifest, ordinary }) {
  const pyodide = await loadPython(manifest, ordinary);
  pyodide._api.on_fatal = fail;
  if (ordinary) pyodide.runPython(manifest.imports); // Panel's modules import only in this order
  const python = pyodide.pyimport("skerry.app.start");
  python.connect({
    post,
    // Pyodide's own sleep(0) can overtake messages that are waiting. A timer queues behind them.
    letMessagesIn: () => new Promise((resolve) => setTimeout(resolve)),
    deferredModules: Object.entries(manifest.deferred),
    fetchDeferred: (role) => downloadNow(manifest.files[role]),
    mount: (pack) => mount(pyodide.FS, pack),
  });
  self.pyodide = pyodide; // for the developer's console, and the benchmark
  return python;
}

async function showPage({ fragment, files, lifeline, ...how }) {
  // The page waits for this lock, which is let go however the worker ends.
  navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ kind: "alive" })));

  const python = await wake(how);
  postMessage({ kind: "started" });
  await python.show_page(fragment, files);
  return python;
}

function work(python, job) {
  const parts = python.work(job).map((array) => array.buffer);
  postMessage({ kind: "result", parts }, parts);
}

function encode(message) {
  const buffers = [];
  const text = JSON.stringify(message, (_, value) =>
    value instanceof ArrayBuffer || ArrayBuffer.isView(value) ? { $bytes: buffers.push(value) - 1 } : value,
  );
  return [text, buffers];
}

let started;
onmessage = ({ data }) => {
  if (data.kind === "start") (started = showPage(data)).catch(fail);
  else if (data.kind === "job") (started ??= wake(data)).then((python) => work(python, data.parts)).catch(fail);
  else started.then((python) => python.receive(...encode(data))).catch(fail);
};
