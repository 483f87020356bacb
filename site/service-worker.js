// Keeps one deployment of the site, whole, and answers from it.

// Each file's hash, by its path. The build fills this in, so any change makes a new service worker.
const FILES = "$BUILD";

const { scope } = self.registration;
const CACHE = `skerry ${scope}`;
// The `FILES` of the deployment in use. Whichever service worker is active answers from that one,
// because a browser can take minutes to let a new service worker replace a busy one.
const CURRENT = `${scope}?current`;

// The hash is part of the key: deployments share what did not change, and cannot see the rest.
const keyOf = (path, files = FILES) => `${scope}${path}?${encodeURIComponent(files[path])}`;

/** The host's copy of a file. Rejects if it is not this deployment's. */
async function fetchChecked(path, cache) {
  const url = new URL(path, scope);
  if (!path.endsWith(".html")) return fetch(url, { integrity: FILES[path], cache });
  // Hosts add scripts to pages and rewrite their links, so a page has its hash written in it.
  const response = await fetch(url, { cache });
  if ((await response.clone().text()).includes(FILES[path])) return response;
  throw new Error(`${path} is not of this deployment`);
}

async function keep(cache, path) {
  if (await cache.match(keyOf(path))) return;
  // The page has just fetched most files. A stale copy in the browser's cache fails its hash.
  const response = await fetchChecked(path, "force-cache").catch(() => fetchChecked(path, "reload"));
  // A fresh Response, since one that was redirected (index.html to ./) cannot answer a navigation.
  await cache.put(keyOf(path), new Response(response.body, { headers: response.headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  // Only a browser that could not start from the snapshot has a use for this pack.
  const wanted = (path) => location.search === "?ordinary" || !path.startsWith("python/ordinary-");
  await Promise.all(Object.keys(FILES).filter(wanted).map((path) => keep(cache, path)));
}

async function currentFiles() {
  return (await caches.match(CURRENT, { cacheName: CACHE }))?.json() ?? {};
}

async function becomeCurrent() {
  const cache = await caches.open(CACHE);
  await cache.put(CURRENT, new Response(JSON.stringify(FILES)));
  const ours = new Set([CURRENT, ...Object.keys(FILES).map((path) => keyOf(path))]);
  const others = (await cache.keys()).filter((request) => !ours.has(request.url));
  await Promise.all(others.map((request) => cache.delete(request)));
}

/** Replace the current deployment, unless another tab needs it. Tells the asker whether to reload. */
async function takeOver(asker) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.every((tab) => tab.id === asker.id || pathOf(tab.url) !== "index.html");
  const switching = alone && JSON.stringify(await currentFiles()) !== JSON.stringify(FILES);
  if (switching) await becomeCurrent();
  asker.postMessage(switching);
}

function pathOf(address) {
  const [url] = address.split(/[?#]/);
  if (!url.startsWith(scope)) return undefined;
  const path = url.slice(scope.length) + (url.endsWith("/") ? "index.html" : "");
  return path.includes(".") ? path : `${path}.html`; // some hosts take the ending off links to pages
}

async function answer(request) {
  const key = keyOf(pathOf(request.url), await currentFiles());
  return (await caches.match(key, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(becomeCurrent().then(() => self.clients.claim())));
addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && pathOf(event.request.url)) event.respondWith(answer(event.request));
});
