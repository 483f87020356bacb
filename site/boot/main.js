// Starts the worker, and passes what it says to the page.
import { connect, decode, endRoundTrip, send, serve } from "./bridge.js";
import { openDocument } from "./document.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
connect(worker);
send({ kind: "start", fragment: location.hash.slice(1) });

const twin = openDocument();
const services = import("../ui/services.js");
let markShown;
const shown = new Promise((resolve) => (markShown = resolve));

const handlers = {
  patch: async ({ patch }) => (await twin).apply(patch),
  async built() {
    await (await twin).show(document.getElementById("app"));
    document.getElementById("loading").hidden = true;
    markShown(await services);
  },
  // Calls wait for the first render, so that "ready" is never said of a page without controls.
  call: (message) => void shown.then((all) => serve(all, message)),
  pong: () => void shown.then(endRoundTrip),
  failed({ reason }) {
    document.documentElement.dataset.state = "error";
    document.getElementById("loading").textContent = reason;
    throw new Error(reason);
  },
};

let turn = Promise.resolve();
worker.onmessage = ({ data }) => {
  const message = data.kind ? data : decode(data);
  turn = turn.then(() => handlers[message.kind](message)).catch(reportError);
};
