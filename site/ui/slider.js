import { applyStyles, follow, followAnswer, followText, h } from "./kit.js";
import { expectAnswer } from "./status.js";

export function render({ model, view }) {
  applyStyles(view);
  const label = h("label", { for: "range" });
  const range = h("input", { id: "range", type: "range" });
  const box = h("input", { type: "text", spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
  let held = false;
  let keyIsDown = false;
  let valueBeforeTouch;

  // The input counts whole steps, which a browser never rounds.
  const valueAt = (step) => model.stops[step] ?? model.start + step * model.step;
  const stepOf = (value) => {
    if (!model.stops.length) return Math.round((value - model.start) / model.step);
    return Math.max(0, model.stops.findLastIndex((stop) => stop <= value));
  };
  const fill = () => range.style.setProperty("--filled", range.value / range.max);
  const releaseAt = (value) => {
    if (!held || keyIsDown) return;
    held = false;
    requestValue(value);
  };
  const release = () => releaseAt(valueAt(range.valueAsNumber));

  range.addEventListener("input", () => {
    held = true;
    fill();
    model.dragged = valueAt(range.valueAsNumber);
    expectAnswer();
  });
  range.addEventListener("keydown", () => (keyIsDown = true));
  range.addEventListener("change", release);
  // A drag that ends where it began fires no "change".
  for (const name of ["keyup", "pointerup", "blur"]) {
    range.addEventListener(name, () => {
      keyIsDown = false;
      release();
    });
  }
  // A finger moves the thumb as it lands, even if it has only come to scroll the page.
  range.addEventListener("pointerdown", () => (valueBeforeTouch = model.value));
  range.addEventListener("pointercancel", () => {
    range.value = stepOf(valueBeforeTouch);
    fill();
    releaseAt(valueBeforeTouch);
  });

  const placeThumb = () => {
    range.max = model.stops.length ? model.stops.length - 1 : stepOf(model.end);
    if (!held) range.value = stepOf(model.value);
    fill();
  };
  model.on(["start", "end", "step", "stops"], placeThumb);
  const requestValue = followAnswer(model, "value", placeThumb);
  follow(model, "text", () => (range.ariaValueText = model.text));
  followText(model, box);
  follow(model, "disabled", () => (range.disabled = box.disabled = model.disabled));
  follow(model, "label", () => {
    label.textContent = model.label;
    box.ariaLabel = `${model.label}, typed`;
  });
  return h("div", { class: "slider", title: model.help || null }, label, range, box);
}
