import { applyStyles, follow, h, bindChildren } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const [hero, below, controls] = ["hero", "below", "panels"].map((name) =>
    bindChildren(model, name, h("div", { class: name })),
  );
  const workspace = h("div", { class: "workspace" }, h("div", { class: "stage" }, hero, below), controls);
  follow(model, "wide", () => workspace.classList.toggle("wide", model.wide));
  return workspace;
}
