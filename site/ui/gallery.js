import { draw, applyStyles, follow, h, request } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const gallery = h("div", { class: "gallery", role: "group", "aria-label": model.label });
  gallery.style.setProperty("--columns", model.columns);
  gallery.classList.toggle("pixelated", model.pixelated);
  const thumbnail = (index) => {
    const caption = h("span", { class: model.captions ? null : "visually-hidden" });
    return h("button", { type: "button", onclick: () => request(model, index, true) }, h("canvas"), caption);
  };
  follow(model, "items", () => {
    // Buttons are reused, so that the one with the focus keeps it while pictures arrive.
    while (gallery.children.length > model.items.length) gallery.lastChild.remove();
    model.items.forEach(([label, frame], index) => {
      const button = gallery.children[index] ?? gallery.appendChild(thumbnail(index));
      button.title = button.lastChild.textContent = label;
      draw(button.firstChild, frame.length ? frame : [1, 1, new ArrayBuffer(4)]);
    });
  });
  follow(model, ["index", "items"], () => {
    [...gallery.children].forEach((button, index) => (button.ariaPressed = index === model.index));
  });
  return gallery;
}
