// Starts the worker, and passes what it says to the page.
import { endRoundTrip, serve } from "./bridge.js";
import { loadBokeh, openDocument } from "./document.js";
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

/** The page that the snapshot holds, drawn behind the loading screen while Python is on its way. */
async function drawAhead(path, app, scripts) {
  const [messages] = await Promise.all([fetch(path).then((response) => response.json()), scripts]);
  const twin = openDocument(app);
  for (const { patch } of messages) await twin.apply(patch);
  if (messages.length) await twin.show();
  return twin;
}

/** `screen` is the loading screen of screen.js. */
export function start(screen) {
  const manifest = JSON.parse(document.getElementById("manifest").textContent);
  let markHeard;
  const heard = new Promise((resolve) => (markHeard = resolve));
  const stopWorker = launch(manifest, (message) => {
    markHeard();
    handlers[message.kind](message);
  });

  function fail(trouble, detail) {
    stopWorker();
    screen.fail(trouble, detail);
  }

  const update = replaceIfOutdated(screen);
  const app = Object.assign(document.getElementById("app"), { inert: true });
  // The worker's downloads go first, or they would queue behind these many small files.
  const scripts = heard.then(() => Promise.all([loadInterface(manifest.scripts), loadBokeh()]));
  let twin, services;
  let markShown;
  const shown = new Promise((resolve) => (markShown = resolve));

  // Patches apply in order, once Bokeh has arrived. Calls wait for the first render as well, so
  // that "ready" is never said of a page without controls.
  let turn = drawAhead(manifest.patches, app, scripts).then(
    async (drawn) => ([twin, [services]] = [drawn, await scripts]),
    (error) => new Promise(() => fail("download", error.message)),
  );
  const inTurn = (handler) => (message) => {
    turn = turn.then(() => handler(message)).catch(reportError);
  };
  const startAfresh = inTurn(() => {
    twin.close();
    twin = openDocument(app);
  });
  const handlers = {
    restarted() {
      screen.restart();
      startAfresh(); // an ordinary start builds its own page
    },
    failed: ({ trouble, detail }) => fail(trouble, detail),
    progress: ({ done, total }) => screen.downloaded(done, total),
    started: () => screen.step("picture"),
    picture: ({ png }) => screen.showWorld(png),
    patch: inTurn(({ patch }) => twin.apply(patch)),
    built: inTurn(async ({ ordinary }) => {
      screen.step("controls");
      twin.connect();
      await twin.show().catch((error) => fail("download", error.message));
      await update.settled();
      if (screen.close()) markShown();
      keepForOffline(ordinary);
    }),
    call: inTurn((message) => void shown.then(() => serve(services, message))),
    pong: inTurn(() => void shown.then(endRoundTrip)),
  };
}
