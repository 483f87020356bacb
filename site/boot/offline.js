// The page's side of service-worker.js: a second visit needs no network, and never mixes deployments.

const workers = navigator.serviceWorker; // absent where the site is served without HTTPS

/** Called once the page is up, so that its own downloads go first. */
export function keepForOffline() {
  // Where storage is refused, as in some private windows, the page simply needs the network.
  workers?.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});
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
    screen.step("update");
    while (worker.state === "installing") await next(worker, "statechange");
    if (worker.state === "redundant") return; // the new deployment did not arrive whole
    const answer = next(workers, "message");
    workers.startMessages();
    worker.postMessage("take over");
    if (!(await answer).data) return;
    while (worker.state !== "activated") await next(worker, "statechange");
    location.reload();
    await new Promise(() => {});
  }

  if (workers?.controller) {
    workers
      .getRegistration()
      .then(async (registration) => {
        if (!registration.waiting) await registration.update();
        replacing = replaceWith(registration.installing ?? registration.waiting);
      })
      .catch(() => {}); // offline
  }
  return {
    async settled() {
      inUse = true;
      await replacing;
    },
  };
}

function next(target, event) {
  return new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
}
