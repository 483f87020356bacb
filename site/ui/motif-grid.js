import { applyStyles, follow, h, bindChildren, stylesheet } from "./kit.js";

const STYLE = await stylesheet("motif-grid.css");

/** Resolves once the browser is ready to draw again. */
export const nextFrame = () => new Promise(requestAnimationFrame);

export function render({ model, view }) {
  applyStyles(view, STYLE);
  const picture = bindChildren(model, "picture", h("div", { class: "grid-lines" }));
  const tools = bindChildren(model, "tools", h("div", { class: "tools" }));
  const note = h("p", { class: "text is-note", role: "status" });
  const grid = h("div", { class: "motif-grid" }, picture, tools, note);
  follow(model, "side", () => grid.style.setProperty("--side", model.side));
  follow(model, "note", () => (note.textContent = model.note));
  return grid;
}
