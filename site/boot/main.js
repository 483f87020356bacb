// Starts the worker, and passes what it says to the page.
import { connect, decode, endRoundTrip, send, serve, startFragment } from "./bridge.js";
import { openDocument } from "./document.js";
import { keepForOffline, replaceIfOutdated } from "./offline.js";

/** `screen` is the loading screen of screen.js. */
export function start(screen) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const lifeline = `skerry worker ${Math.random()}`;
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  connect(worker);
  send({ kind: "start", fragment: startFragment, manifest, lifeline });

  function fail(trouble, detail) {
    worker.terminate();
    screen.fail(trouble, detail);
  }

  const update = replaceIfOutdated(screen);
  const parts = Promise.all([openDocument(), import("../ui/kit.js").then(() => import("../ui/services.js"))]);
  parts.catch((error) => fail("download", error.message));
  let markShown;
  const shown = new Promise((resolve) => (markShown = resolve));

  // Patches apply in order, once Bokeh has arrived. Calls wait for the first render as well, so
  // that "ready" is never said of a page without controls.
  let turn = Promise.resolve();
  const inTurn = (handler) => (message) => {
    turn = turn.then(async () => handler(message, ...(await parts))).catch(reportError);
  };
  const handlers = {
    alive: () => navigator.locks.request(lifeline, () => fail("stopped", "The worker was ended.")),
    failed: ({ trouble, detail }) => fail(trouble, detail),
    progress: ({ done, total }) => screen.downloaded(done, total),
    started: () => screen.step("picture"),
    picture: ({ png }) => screen.showWorld(png),
    patch: inTurn(({ patch }, twin) => twin.apply(patch)),
    built: inTurn(async (_, twin) => {
      screen.step("controls");
      await twin.show(document.getElementById("app")).catch((error) => fail("download", error.message));
      await update.settled();
      if (screen.close()) markShown();
      keepForOffline();
    }),
    call: inTurn((message, _, services) => void shown.then(() => serve(services, message))),
    pong: inTurn(() => void shown.then(endRoundTrip)),
  };

  worker.onmessage = ({ data }) => {
    const message = data.kind ? data : decode(data);
    handlers[message.kind](message);
  };
  // An error with no message is a script of the worker's that did not arrive.
  worker.onerror = (event) => fail(event.message ? "stopped" : "download", event.message ?? "boot/worker.js");
}
