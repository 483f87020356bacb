// Which part of the photo a comparison shows. A place on the sheet or the photo is [x, y], from 0 to 1.
import { icon } from "./icons.js";
import { h } from "./kit.js";
import { expectAnswer } from "./status.js";

const STOPS = [1, 2, 4, 8]; // screen pixels to each of the photo's
const LEAST_FOR_DETAIL = 0.7; // below this, the window has too many pixels to send at each move
const CENTRE = [0.5, 0.5];

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export function zoomer(model, sheet) {
  let factor = 1; // 1 fits the sheet
  let corner = [0, 0]; // the photo's place at the top left
  const scale = () => (factor * sheet.clientWidth) / model.pixel_size[0];
  const onPhoto = (place) => place.map((share, axis) => corner[axis] + share / factor);
  const stops = () => [1, ...STOPS.map((stop) => (stop * factor) / scale()).filter((each) => each > 1.01)];
  const next = (by) =>
    by > 0 ? stops().find((stop) => stop > 1.01 * factor) : stops().findLast((stop) => stop < factor / 1.01);

  const button = (label, name, by) =>
    h("button", { class: "button icon", type: "button", "aria-label": label, title: label, onclick: () => step(by) }, icon(name));
  const [out, level, into] = [button("Zoom out", "minus", -1), h("span", { role: "status" }), button("Zoom in", "plus", 1)];

  /** Zoom to `wanted`, with the photo's place `held` at the sheet's place `at`. */
  function moveTo(wanted, at = CENTRE, held = onPhoto(at)) {
    if (!sheet.clientWidth) return; // its tab is hidden
    factor = clamp(wanted, 1, stops().at(-1));
    corner = held.map((share, axis) => clamp(share - at[axis] / factor, 0, 1 - 1 / factor));
    for (const [name, value] of Object.entries({ factor, x: corner[0], y: corner[1] })) {
      sheet.style.setProperty(`--${name}`, value);
    }
    sheet.classList.toggle("zoomed", factor > 1);
    sheet.classList.toggle("pixelated", factor > 1 && scale() > 0.99);
    const text = factor > 1 ? `${Math.round(100 * scale())}%` : "Fit";
    if (level.textContent !== text) level.textContent = text;
    out.ariaDisabled = !next(-1);
    into.ariaDisabled = !next(1);
    reportWindow();
  }

  function reportWindow() {
    const inPixels = (place, round) => onPhoto(place).map((share, axis) => clamp(round(share * model.pixel_size[axis]), 0, model.pixel_size[axis]));
    const isClose = factor > 1 && scale() >= LEAST_FOR_DETAIL;
    const box = isClose ? [...inPixels([0, 0], Math.floor), ...inPixels([1, 1], Math.ceil)] : [];
    if (String(box) === String(model.window)) return;
    model.window = box;
    expectAnswer();
  }

  const step = (by, at) => moveTo(next(by) ?? factor, at);
  new ResizeObserver(() => moveTo(factor)).observe(sheet);
  model.on("pixel_size", () => moveTo(1));
  model.on("msg:custom", () => moveTo(1));
  return {
    buttons: h("div", { class: "zoom" }, out, level, into),
    factor: () => factor,
    panBy: (shift) => moveTo(factor, [0, 0], onPhoto(shift)),
    moveTo,
    onPhoto,
    step,
  };
}
