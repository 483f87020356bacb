import { dress, follow, followReveal, h, hold } from "./kit.js";

export function render({ model, view }) {
  dress(view);
  const parts = hold(model, "objects", h("div", { class: `parts ${model.kind}` }));
  followReveal(model, view, parts);
  if (!model.title) return parts;
  const heading = h("h2");
  follow(model, "title", () => (heading.textContent = model.title));
  return h("section", { class: "titled" }, heading, parts);
}
