import { applyStyles, follow, followReveal, h, bindChildren } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const parts = bindChildren(model, "objects", h("div", { class: `parts ${model.kind}` }));
  followReveal(model, view, parts);
  if (!model.title) return parts;
  const heading = h("h2");
  follow(model, "title", () => (heading.textContent = model.title));
  return h("section", { class: "titled" }, heading, parts);
}
