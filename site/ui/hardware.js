// The browser's part of "Run on hardware": see skerry/app/hardware.
import { applyStyles, follow, h } from "./kit.js";

const PATIENCE = 300_000; // milliseconds; the proxy's own deadlines come first

/** The body of the proxy's reply, or null if nothing answered. */
export async function callProxy(method, url, secret, body) {
  const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const reply = await fetch(url, { method, headers, body, signal, cache: "no-store", redirect: "error" });
    return await reply.text();
  } catch {
    return null;
  }
}

export function origin() {
  return location.origin;
}

/** The proxy marks the pages that it serves, so that they find it on any port. */
export function servedByProxy() {
  const [page] = performance.getEntriesByType("navigation");
  return page?.serverTiming?.some(({ name }) => name === "skerry-proxy") ?? false;
}

/** Every value kept under a key that starts with `prefix`. A key each lets two tabs write at once. */
export function kept(prefix) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(`skerry:${prefix}`))
    .map((key) => localStorage.getItem(key));
}

const LOOK = new CSSStyleSheet();
LOOK.replaceSync(`
  dl { display: grid; grid-template-columns: auto 1fr; gap: 4px 16px; margin: 0; padding: 12px 14px;
       border: 1px solid var(--line); border-radius: var(--radius); font-size: 13px; }
  dt { color: var(--muted); }
  dd { margin: 0; overflow-wrap: anywhere; }
`);

/** A short table of names and values. */
export function render({ model, view }) {
  applyStyles(view, LOOK);
  const list = h("dl");
  follow(model, "facts", () =>
    list.replaceChildren(...model.facts.flatMap(([name, fact]) => [h("dt", {}, name), h("dd", {}, fact)])),
  );
  return list;
}
