import { applyStyles, bindChildren, follow, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const box = bindChildren(model, "plot", h("div", { class: "plot", role: "img" }));
  follow(model, "alt", () => (box.ariaLabel = model.alt));
  // Bokeh lays a plot out when a component around it changes size, but the kit's have no box.
  new ResizeObserver(() => view.compute_layout()).observe(box);
  // Bokeh makes each plot a Tab stop, which has no name and no use for keys.
  for (const plot of view.child_views) plot.canvas_view.events_el.removeAttribute("tabindex");
  return box;
}
