// What only the main thread can do. Python calls these by name: see skerry/app/browser.py.
import { emit } from "../boot/bridge.js";
import { readFile } from "./files.js";
import { expectAnswer } from "./status.js";
import { isInTextBox } from "./undo-keys.js";

export { copy } from "./clipboard.js";
export { showStep } from "./history.js";
export { keepFile, keptFile } from "./kept-files.js";
export { setStatus } from "./status.js";

// Pasted text that may be a link. A box keeps any text but a whole skerry link.
function offerText(event, text) {
  if (!(isInTextBox(event) ? /#v=\d+&/ : /=|%3D/i).test(text)) return;
  event.preventDefault();
  emit("paste", text);
  expectAnswer();
}

addEventListener("paste", (event) => offerText(event, event.clipboardData.getData("text/plain")));

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
const markDropping = (dropping) => document.documentElement.toggleAttribute("data-dropping", dropping);

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  markDropping(true);
});
addEventListener("dragleave", () => markDropping(false));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  markDropping(false);
  if (event.defaultPrevented) return; // a file button has taken it
  event.preventDefault();
  readFile(event.dataTransfer.files[0], (name, data) => emit("drop", name, data));
});

export function siteAddress() {
  const { publicUrl } = JSON.parse(document.getElementById("manifest").textContent);
  return publicUrl || location.origin + location.pathname;
}

const unsaved = new Map(); // the chunks of each file, by its id

export function addToFile(id, chunk) {
  unsaved.set(id, [...(unsaved.get(id) ?? []), new Blob([chunk])]);
}

export function download(id, name) {
  const href = URL.createObjectURL(new Blob(unsaved.get(id)));
  unsaved.delete(id);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function remember(key, value) {
  if (value === null) localStorage.removeItem(`skerry:${key}`);
  else localStorage.setItem(`skerry:${key}`, JSON.stringify(value));
}

export function recall(key) {
  return JSON.parse(localStorage.getItem(`skerry:${key}`));
}

export async function use(module, name, ...args) {
  return (await import(`./${module}`))[name](...args);
}
