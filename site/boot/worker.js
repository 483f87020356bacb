// Runs Python off the main thread, so that the page never freezes.
import { loadPyodide } from "../vendor/pyodide/pyodide.mjs";
import { inflate, mount } from "./packs.js";

const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";

function post(text, arrays) {
  const buffers = arrays.map((array) => array.buffer);
  postMessage({ text, buffers }, buffers);
}

function encode(message) {
  const buffers = [];
  const text = JSON.stringify(message, (_, value) =>
    value instanceof ArrayBuffer || ArrayBuffer.isView(value) ? { $bytes: buffers.push(value) - 1 } : value,
  );
  return [text, buffers];
}

async function start(fragment) {
  const [core, skerry, panel] = ["vendor/core.pack", "skerry.pack", "vendor/panel.pack"].map((name) =>
    fetch(`../${name}`).then(inflate),
  );
  const pyodide = await loadPyodide({
    stdLibURL: EMPTY_ZIP,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    env: { PYTHONPATH: "/lib/python3.14", PANEL_CDN_ROOT: "vendor/panel/", BOKEH_RESOURCES: "cdn", PYTHONDONTWRITEBYTECODE: "1" },
    stderr: console.error,
    fsInit: async (FS) => (await Promise.all([core, skerry, panel])).forEach((pack) => mount(FS, pack)),
  });
  const python = pyodide.pyimport("skerry.app.boot.start");
  python.connect(post);
  await python.show_page(fragment);
  return python;
}

let started;
onmessage = async ({ data }) => {
  if (data.kind === "start") {
    started = start(data.fragment);
    started.catch((error) => postMessage({ kind: "failed", reason: error.message }));
  } else {
    (await started).receive(...encode(data));
  }
};
