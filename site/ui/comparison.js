import { draw, applyStyles, follow, h, stylesheet } from "./kit.js";
import { followGestures } from "./photo-gestures.js";
import { clamp, zoomer } from "./photo-zoom.js";

const STYLE = await stylesheet("comparison.css");
const START_SHARE = 0.36;
const KEYS = {
  look: "The picture. Plus and minus zoom, and the arrows pan.",
  paint: "The mask. The arrows move the brush, and Enter paints. Plus and minus zoom, and Shift with an arrow pans.",
};

export function render({ model, view }) {
  applyStyles(view, STYLE);
  const sheet = h("div", { class: "sheet comparison" });
  const [surface, ring] = [h("div", { class: "surface", role: "application", tabindex: 0 }), h("b")];
  const [zoom, divider] = [zoomer(model, sheet), dividerOn(sheet)];
  sheet.append(side(model, "after"), side(model, "before"), divider.range, h("i"), surface, ring, zoom.buttons);
  followGestures(model, { surface, ring, zoom, divider });

  const caption = h("figcaption");
  const figure = h("figure", { class: "picture" }, sheet, caption);
  follow(model, "pixel_size", () => figure.style.setProperty("--aspect", model.pixel_size[0] / model.pixel_size[1]));
  follow(model, "caption", () => (caption.textContent = model.caption));
  follow(model, "brush", () => {
    sheet.classList.toggle("painting", model.brush > 0);
    divider.range.hidden = model.brush > 0;
    surface.ariaLabel = KEYS[model.brush ? "paint" : "look"];
  });
  return figure;
}

/** The picture "before" or "after": its preview, with true pixels over the part in view. */
function side(model, when) {
  const whole = h("canvas", { role: "img", "aria-label": `The picture ${when} its blur` });
  const detail = h("canvas", { class: "detail", "aria-hidden": "true" });
  follow(model, when, () => {
    whole.hidden = !model[when].length;
    if (!whole.hidden) draw(whole, model[when]);
  });
  follow(model, `${when}_detail`, () => {
    const [box, pixels] = model[`${when}_detail`];
    detail.hidden = !box;
    if (!box) return;
    draw(detail, pixels);
    const [left, top, right, bottom] = box.map((edge, index) => (100 * edge) / model.pixel_size[index % 2]);
    Object.assign(detail.style, { left: `${left}%`, top: `${top}%`, width: `${right - left}%`, height: `${bottom - top}%` });
  });
  const tag = h("span", { "aria-hidden": "true" }, when);
  return h("div", { class: when }, h("div", { class: "stage" }, whole, detail), tag);
}

function dividerOn(sheet) {
  const range = h("input", { type: "range", class: "visually-hidden", step: 2 });
  range.ariaLabel = "Divider between before and after";
  let share;
  const moveTo = (wanted) => {
    share = clamp(wanted, 0, 1);
    range.value = 100 * share;
    sheet.style.setProperty("--divider", `${100 * share}%`);
  };
  range.addEventListener("input", () => moveTo(range.value / 100));
  moveTo(START_SHARE);
  return { range, moveTo, share: () => share };
}
