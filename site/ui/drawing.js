import { applyStyles, follow, h, request, stylesheet } from "./kit.js";

const QUBIT = await stylesheet("qubit.css");
const KEY_DEGREES = { ArrowLeft: -10, ArrowRight: 10 };
const DEGREES_PER_PIXEL = 0.4;

export function render({ model, view }) {
  applyStyles(view, QUBIT);
  const drawing = h("div", { class: model.kind, role: model.kind === "lesson" && "status" });
  drawing.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button) request(model, button.value, model.makes_step);
  });
  follow(model, "markup", () => {
    const { scrollLeft } = drawing;
    const focused = drawing.querySelector("button:focus")?.value;
    drawing.innerHTML = model.markup;
    drawing.scrollLeft = scrollLeft;
    if (focused) drawing.querySelector(`button[value="${focused}"]`)?.focus();
    const chosen = drawing.querySelector("[aria-pressed=true]");
    if (chosen) drawing.scrollTo(chosen.offsetLeft - drawing.clientWidth / 2, 0);
  });
  if (model.kind === "sphere-view") makeTurnable(model, drawing);
  return drawing;
}

function makeTurnable(model, drawing) {
  let dragOrigin = null;
  Object.assign(drawing, { tabIndex: 0, role: "group", ariaLabel: "Drag, or use the arrow keys, to turn the view" });
  drawing.addEventListener("pointerdown", (event) => {
    drawing.setPointerCapture(event.pointerId);
    dragOrigin = model.turned - event.clientX * DEGREES_PER_PIXEL;
  });
  drawing.addEventListener("pointermove", (event) => {
    if (dragOrigin !== null) model.turned = dragOrigin + event.clientX * DEGREES_PER_PIXEL;
  });
  drawing.addEventListener("lostpointercapture", () => (dragOrigin = null));
  drawing.addEventListener("keydown", (event) => {
    if (event.key in KEY_DEGREES && !event.altKey) model.turned += KEY_DEGREES[event.key];
  });
}
