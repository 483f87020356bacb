import { applyStyles, follow, h, bindChildren } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const [pictures, below, sidebar] = ["pictures", "below", "sidebar"].map((name) =>
    bindChildren(model, name, h("div", { class: name })),
  );
  const workspace = h("div", { class: "workspace" }, h("div", { class: "picture-column" }, pictures, below), sidebar);
  follow(model, "wide", () => workspace.classList.toggle("wide", model.wide));
  return workspace;
}
