// The page's side of service-worker.js: a second visit needs no network, and never mixes deployments.

const workers = navigator.serviceWorker; // absent where the site is served without HTTPS

/** Starts once the first world is finished, as it is much work. `ordinary` is how Python started. */
export async function keepForOffline(ordinary) {
  const root = document.documentElement;
  while (["loading", "busy"].includes(root.dataset.state)) await nextChange(root);
  const script = ordinary ? "service-worker.js?ordinary" : "service-worker.js";
  // Where storage is refused, as in some private windows, the page simply needs the network.
  workers?.register(script, { updateViaCache: "none" }).catch(() => {});
}

/**
 * If the page came from the cache and the host has a newer one, fetch that and reload. The page
 * does not wait for the host's answer: one that comes too late takes effect on the next visit.
 */
export function replaceIfOutdated(screen) {
  let replacing;
  let inUse = false;

  async function replaceWith(worker) {
    if (!worker || inUse) return;
    if (worker.state === "installing") screen.step("update");
    while (worker.state === "installing") await next(worker, "statechange");
    if (worker.state === "redundant") return; // it did not arrive whole
    const answer = next(workers, "message");
    workers.startMessages();
    worker.postMessage("take over");
    if (!(await answer).data) return;
    location.reload();
    await new Promise(() => {});
  }

  async function check() {
    const registration = await workers.getRegistration();
    // One that the last visit fetched is ready now, and the host's answer can take seconds.
    if (!registration?.waiting) await registration?.update().catch(() => {}); // offline
    replacing = replaceWith(registration?.installing ?? registration?.waiting);
  }

  if (workers?.controller) check();
  return {
    async settled() {
      inUse = true;
      await replacing;
    },
  };
}

function nextChange(element) {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(element, { attributes: true });
  });
}

function next(target, event) {
  return new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
}
