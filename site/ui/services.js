// What only the main thread can do. Python calls these by name: see skerry/app/browser.py.
import { emit } from "../boot/bridge.js";
import { readFile } from "./files.js";
import { expectAnswer } from "./status.js";

export { setStatus } from "./status.js";

let knownLink = location.hash;
let unreadLinks = 0;

addEventListener("hashchange", () => {
  knownLink = location.hash;
  unreadLinks++;
  emit("link", location.hash.slice(1));
  expectAnswer();
});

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
  event.preventDefault();
  markDropping(false);
  readFile(event.dataTransfer.files[0], (name, data) => emit("drop", name, data));
});

// Fetched while Python starts, or each would be asked for only once its parent was drawn.
const FIRST_DRAWN = ["frame", "workspace", "group", "fold", "text", "button", "choice", "entry", "slider", "picture"];
await Promise.all(FIRST_DRAWN.map((name) => import(`./${name}.js`)));

export function linkWasRead() {
  unreadLinks--;
}

export function writeLink(link, method = "pushState") {
  // If the user has gone Back or pasted a link since this change, theirs is the newer request.
  if (unreadLinks || location.hash !== knownLink) return;
  if (link !== location.hash) history[method](null, "", link);
  knownLink = location.hash;
}

export function addressOf(link) {
  return location.origin + location.pathname + link;
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // the page is not on https, or the click was too long ago
  }
}

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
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
