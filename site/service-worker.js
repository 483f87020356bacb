// Keeps one deployment of the site, whole, and answers from it.

// Each file's hash, by its path. The build fills this in, so any change makes a new service worker.
const FILES = "$BUILD";

const { scope } = self.registration;
const CACHE = `skerry ${scope}`;

// The hash is part of the key: deployments share what did not change, and cannot see the rest.
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path])}`, scope).href;

async function keep(cache, path) {
  if (await cache.match(keyOf(path))) return;
  const url = new URL(path, scope);
  // The page has just fetched most files. A stale copy in the browser's cache fails its hash.
  const fetchChecked = (mode) => fetch(url, { integrity: FILES[path], cache: mode });
  const response = await fetchChecked("force-cache").catch(() => fetchChecked("reload"));
  // A fresh Response, since one that was redirected (index.html to ./) cannot answer a navigation.
  await cache.put(keyOf(path), new Response(response.body, { headers: response.headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map((path) => keep(cache, path)));
}

async function dropOtherDeployments() {
  const cache = await caches.open(CACHE);
  const ours = new Set(Object.keys(FILES).map(keyOf));
  const others = (await cache.keys()).filter((request) => !ours.has(request.url));
  await Promise.all(others.map((request) => cache.delete(request)));
  await self.clients.claim();
}

/** Replace the running deployment, unless another tab still needs its files. */
async function takeOver(asker) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.every((tab) => tab.id === asker.id || pathOf(tab.url) !== "index.html");
  if (alone) self.skipWaiting();
  asker.postMessage(alone);
}

function pathOf(address) {
  const [url] = address.split(/[?#]/);
  if (!url.startsWith(scope)) return undefined;
  return url.slice(scope.length) + (url.endsWith("/") ? "index.html" : "");
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherDeployments()));
addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method !== "GET" || !Object.hasOwn(FILES, path)) return;
  const kept = caches.match(keyOf(path), { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
