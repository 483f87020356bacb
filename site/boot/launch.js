// Starts Python's worker from the snapshot, and the ordinary way if that fails.
import { connect, decode, startFragment } from "./bridge.js";

const ON_LOADING_SCREEN = ["progress", "started", "picture"];
const WAKING_LIMIT = 60_000; // milliseconds from the last byte; a snapshot wakes in a few seconds
const startFiles = history.state?.files ?? ""; // the user's own, after a reload: see ui/history.js

let lastStart;

/** The `manifest`, and whether the start was `ordinary`: a second worker starts as the first did. */
export const howPythonStarted = () => lastStart;

/**
 * `hear` gets the messages of the worker that builds the page, and "failed" if none does or it
 * dies. "built" says whether the start was `ordinary`. Returns a function that ends the worker.
 */
export function launch(manifest, hear) {
  let stop;

  function attempt(ordinary) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const lifeline = `skerry worker ${Math.random()}`;
    const held = []; // so that a worker which fails leaves nothing in the page
    let built = false;
    let ended = false;
    let watchdog;
    stop = () => {
      ended = true;
      worker.terminate();
    };

    function fail(trouble, detail) {
      if (ended) return;
      stop();
      if (ordinary || built || trouble !== "stopped") return hear({ kind: "failed", trouble, detail });
      console.warn(`Starting Python without its snapshot: ${detail}`);
      hear({ kind: "restarted" });
      attempt(true);
    }

    function watchForHang({ kind, done, total }) {
      if (kind === "started") clearTimeout(watchdog);
      if (kind === "progress" && done >= total) {
        watchdog ??= setTimeout(fail, WAKING_LIMIT, "stopped", "The snapshot did not wake.");
      }
    }

    worker.onmessage = ({ data }) => {
      if (ended) return;
      const message = data.kind ? data : decode(data);
      if (!ordinary) watchForHang(message);
      if (message.kind === "alive") navigator.locks.request(lifeline, () => fail("stopped", "The worker was ended."));
      else if (message.kind === "failed") fail(message.trouble, message.detail);
      else if (built || ON_LOADING_SCREEN.includes(message.kind)) hear(message);
      else if (message.kind !== "built") held.push(message);
      else {
        built = true;
        connect(worker);
        [...held.splice(0), { ...message, ordinary }].forEach(hear);
      }
    };
    // An error with no message is a script of the worker's that did not arrive.
    worker.onerror = (event) => fail(event.message ? "stopped" : "download", event.message ?? "boot/worker.js");
    lastStart = { manifest, ordinary };
    worker.postMessage({ kind: "start", fragment: startFragment, files: startFiles, lifeline, ...lastStart });
  }

  attempt(false);
  return () => stop();
}
