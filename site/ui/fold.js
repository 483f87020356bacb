import { dress, follow, h, hold } from "./kit.js";
import { expectAnswer } from "./status.js";

export function render({ model, view }) {
  dress(view);
  const summary = h("summary");
  const fold = h("details", {}, summary, hold(model, "objects", h("div", { class: "parts column" })));
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    model.opened = !model.opened;
    expectAnswer();
  });
  follow(model, "title", () => (summary.textContent = model.title));
  follow(model, "opened", () => (fold.open = model.opened));
  return fold;
}
