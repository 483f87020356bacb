// Copying text that Python writes. WebKit lets a page copy only within a click, so the click
// starts the copy and the text follows.

let started;

/** Call this in the click that makes Python call `copy`. */
export function startCopy() {
  if (!navigator.clipboard?.write) return;
  let supply;
  const text = new Promise((resolve) => (supply = resolve));
  const done = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  done.catch(() => {}); // `copy` reports it
  started = { supply, done };
}

/** Copy text, and return whether the browser allowed it. None does without HTTPS. */
export async function copy(text) {
  const begun = started;
  started = undefined;
  try {
    begun?.supply(new Blob([text], { type: "text/plain" }));
    await (begun?.done ?? navigator.clipboard.writeText(text));
    return true;
  } catch {
    return false;
  }
}
