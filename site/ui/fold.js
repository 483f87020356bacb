import { applyStyles, follow, h, bindChildren } from "./kit.js";
import { expectAnswer } from "./status.js";

export function render({ model, view }) {
  applyStyles(view);
  const summary = h("summary");
  const fold = h("details", {}, summary, bindChildren(model, "objects", h("div", { class: "parts column" })));
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    model.opened = !model.opened;
    expectAnswer();
  });
  follow(model, "title", () => (summary.textContent = model.title));
  follow(model, "opened", () => (fold.open = model.opened));
  return fold;
}
