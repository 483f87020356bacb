import { applyStyles, bindChildren, follow, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const box = bindChildren(model, "plot", h("div", { class: "plot", role: "img" }));
  follow(model, "alt", () => (box.ariaLabel = model.alt));
  // Bokeh lays a plot out when a component around it changes size, but the kit's have no box.
  new ResizeObserver(() => view.compute_layout()).observe(box);
  // Bokeh makes each plot a Tab stop, which has no name and no use for keys.
  for (const plot of view.child_views) plot.canvas_view.events_el.removeAttribute("tabindex");
  for (const plot of view.child_views) hoverOnTap(plot.canvas_view.events_el);
  return box;
}

/** A finger cannot hover, so a tap moves a mouse there. The next touch, or Back, takes it away. */
function hoverOnTap(surface) {
  const asMouse = (type, { clientX, clientY }) =>
    surface.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerType: "mouse", isPrimary: true }));
  let isTouch = false;
  surface.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  surface.addEventListener("click", (tap) => {
    if (!isTouch) return;
    asMouse("pointermove", tap);
    for (const name of ["pointerdown", "popstate"]) {
      addEventListener(name, () => asMouse("pointerout", tap), { capture: true, once: true });
    }
  });
}
