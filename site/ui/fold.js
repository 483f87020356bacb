import { applyStyles, follow, h, bindChildren } from "./kit.js";
import { expectAnswer } from "./status.js";

export function render({ model, view }) {
  applyStyles(view);
  const summary = h("summary");
  const parts = bindChildren(model, "objects", h("div", { class: "parts column" }));
  const fold = h("details", {}, summary, parts);
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    model.opened = !model.opened;
    isAwaited = model.opened;
    expectAnswer();
  });
  // A fold that is opened low on the screen comes into sight, once Python has filled it.
  let isAwaited = false;
  new ResizeObserver(([{ contentRect }]) => {
    if (!isAwaited || !contentRect.height) return;
    isAwaited = false;
    fold.scrollIntoView({ block: "nearest" });
  }).observe(parts);
  follow(model, "title", () => (summary.textContent = model.title));
  follow(model, "opened", () => (fold.open = model.opened));
  return fold;
}
