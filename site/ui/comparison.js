import { draw, applyStyles, follow, h, stylesheet } from "./kit.js";

const STYLE = await stylesheet("comparison.css");
const START_PERCENT = 36;

export function render({ model, view }) {
  applyStyles(view, STYLE);
  const [before, after] = ["before", "after"].map((when) =>
    h("canvas", { class: when, role: "img", "aria-label": `The picture ${when} its blur` }),
  );
  const range = h("input", { type: "range", class: "visually-hidden", step: 2, value: START_PERCENT });
  range.ariaLabel = "Divider between before and after";
  const tag = (text) => h("div", { class: text.toLowerCase(), "aria-hidden": "true" }, h("span", {}, text));
  const sheet = h("div", { class: "sheet comparison" }, after, before, tag("Before"), tag("After"), range, h("i"));
  const caption = h("figcaption");
  const figure = h("figure", { class: "picture" }, sheet, caption);

  const divide = (percent) => sheet.style.setProperty("--divider", `${percent}%`);
  const dragTo = ({ clientX, pointerId }) => {
    if (!sheet.hasPointerCapture(pointerId)) return;
    const { left, width } = sheet.getBoundingClientRect();
    const percent = Math.max(0, Math.min(100, (100 * (clientX - left)) / width));
    range.value = percent;
    divide(percent);
  };
  range.addEventListener("input", () => divide(range.value));
  sheet.addEventListener("pointerdown", (event) => sheet.setPointerCapture(event.pointerId));
  sheet.addEventListener("pointermove", dragTo);
  sheet.addEventListener("pointerup", dragTo);
  // Focus the range input on a press, so that the arrow keys move the divider.
  sheet.addEventListener("mousedown", (event) => {
    event.preventDefault();
    range.focus({ preventScroll: true });
  });
  divide(START_PERCENT);

  follow(model, "before", () => {
    if (!model.before.length) return;
    draw(before, model.before);
    figure.style.setProperty("--aspect", before.width / before.height);
  });
  follow(model, "after", () => {
    after.hidden = !model.after.length;
    if (!after.hidden) draw(after, model.after);
  });
  follow(model, "caption", () => (caption.textContent = model.caption));
  return figure;
}
