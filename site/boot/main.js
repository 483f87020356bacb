// Starts the worker, and passes what it says to the page.
import { endRoundTrip, serve } from "./bridge.js";
import { openDocument } from "./document.js";
import { launch } from "./launch.js";
import { keepForOffline, replaceIfOutdated } from "./offline.js";

/** Load the `scripts` of site/ui, so that no tab needs the network later. Resolves to services.js. */
async function loadInterface(scripts) {
  for (const name of scripts) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: `ui/${name}` }));
  }
  // One at a time: Safari mishandles simultaneous imports of a module with top-level await.
  for (const name of ["kit.js", "services.js", ...scripts]) await import(`../ui/${name}`);
  return import("../ui/services.js");
}

/** `screen` is the loading screen of screen.js. */
export function start(screen) {
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  const stopWorker = launch(manifest, (message) => handlers[message.kind](message));

  function fail(trouble, detail) {
    stopWorker();
    screen.fail(trouble, detail);
  }

  const update = replaceIfOutdated(screen);
  // Python goes first, since the rest can arrive while it wakes.
  let markDownloaded;
  const downloaded = new Promise((resolve) => (markDownloaded = resolve));
  const parts = downloaded.then(() => Promise.all([openDocument(), loadInterface(manifest.scripts)]));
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
    restarted: () => screen.restart(),
    failed: ({ trouble, detail }) => fail(trouble, detail),
    progress({ done, total }) {
      screen.downloaded(done, total);
      if (done >= total) markDownloaded();
    },
    started() {
      screen.step("picture");
      markDownloaded();
    },
    picture: ({ png }) => screen.showWorld(png),
    patch: inTurn(({ patch }, twin) => twin.apply(patch)),
    built: inTurn(async ({ ordinary }, twin) => {
      screen.step("controls");
      await twin.show(document.getElementById("app")).catch((error) => fail("download", error.message));
      await update.settled();
      if (screen.close()) markShown();
      keepForOffline(ordinary);
    }),
    call: inTurn((message, _, services) => void shown.then(() => serve(services, message))),
    pong: inTurn(() => void shown.then(endRoundTrip)),
  };
}
