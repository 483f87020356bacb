// What only the main thread can do. Python calls these by name: see skerry/app/browser.py.
import { emit } from "../boot/bridge.js";

addEventListener("hashchange", () => emit("link", location.hash.slice(1)));

export function setState(state) {
  document.documentElement.dataset.state = state;
}
