import { draw, applyStyles, follow, h, request } from "./kit.js";
import { onSecondFingerOutside } from "./second-finger.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEY_STEPS = 64; // arrow presses that cross a large picture; Shift moves by one cell

export function render({ model, view }) {
  applyStyles(view);
  const canvas = h("canvas");
  const [marks, readout, caption] = [h("div"), h("output", { "aria-live": "off" }), h("figcaption")];
  const cursor = h("i", { class: "mark cursor" });
  const sheet = h("div", { class: "sheet" }, canvas, marks, cursor, readout);
  const figure = h("figure", { class: "picture" }, sheet, caption);

  follow(model, "frame", () => {
    if (!model.frame.length) return;
    draw(canvas, model.frame);
    figure.style.setProperty("--aspect", canvas.width / canvas.height);
  });
  follow(model, ["marks", "grid"], () => {
    const mark = ([row, column, kind]) => place(h("i", { class: `mark ${kind}` }), [row, column], model.grid);
    marks.replaceChildren(...model.marks.map(mark));
  });
  follow(model, ["pointer", "grid"], () => {
    cursor.hidden = !model.pointer.length;
    place(cursor, model.pointer, model.grid);
  });
  follow(model, "pixelated", () => sheet.classList.toggle("pixelated", model.pixelated));
  follow(model, "readout", () => (readout.textContent = model.readout));
  follow(model, "caption", () => (caption.textContent = model.caption));
  follow(model, "alt", () => (canvas.ariaLabel = model.alt));

  canvas.setAttribute("role", model.handled.length ? "application" : "img");
  if (model.handled.length) {
    canvas.tabIndex = 0;
    canvas.dataset.handled = model.handled.join(" ");
    followPointer(model, canvas);
    followKeys(model, canvas);
    canvas.addEventListener("keydown", () => {
      canvas.dataset.input = "key";
      readout.ariaLive = "polite";
    });
    canvas.addEventListener("blur", () => (readout.ariaLive = "off"));
  }
  return figure;
}

function place(mark, [row, column], [rows, columns]) {
  const percent = (share) => `${100 * share}%`;
  Object.assign(mark.style, {
    top: percent((row + 0.5) / rows),
    left: percent((column + 0.5) / columns),
    height: percent(1 / rows),
    width: percent(1 / columns),
  });
  return mark;
}

const clampCell = (cell, grid) => cell.map((index, axis) => Math.max(0, Math.min(grid[axis] - 1, Math.floor(index))));

function sendEvent(model, event, ...details) {
  if (model.handled.includes(event)) request(model, [event, ...details], details[0] === "end");
}

function followPointer(model, canvas) {
  let last = null; // the cell that a stroke has reached
  const pointAt = ({ clientX, clientY }) => {
    const { top, left, width, height } = canvas.getBoundingClientRect();
    const [rows, columns] = model.grid;
    const cell = clampCell([((clientY - top) / height) * rows, ((clientX - left) / width) * columns], model.grid);
    if (String(cell) !== String(model.pointer)) model.pointer = cell;
    return cell;
  };
  const finish = (phase) => {
    if (!last) return;
    sendEvent(model, "stroke", phase, ...last);
    last = null;
    if (canvas.dataset.input === "touch") model.pointer = []; // touch has no hover to end it
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.dataset.input = event.pointerType;
    if (!event.isPrimary) return finish("cancel"); // a second finger makes it a pinch
    const cell = pointAt(event);
    if (event.button !== 0 || !model.handled.includes("stroke")) return;
    canvas.setPointerCapture(event.pointerId);
    sendEvent(model, "stroke", "start", ...(last = cell));
  });
  canvas.addEventListener("pointermove", (event) => {
    canvas.dataset.input = event.pointerType;
    if (event.pointerType === "touch" && !last) return;
    const cell = pointAt(event);
    if (!last) return;
    // Fill in the cells that a fast drag skips between two events.
    const steps = Math.max(...cell.map((index, axis) => Math.abs(index - last[axis])));
    for (let step = 1; step <= steps; step++) {
      sendEvent(model, "stroke", "move", ...last.map((from, axis) => Math.round(from + ((cell[axis] - from) * step) / steps)));
    }
    last = cell;
  });
  onSecondFingerOutside(canvas, () => canvas.dataset.input === "touch" && finish("cancel"));
  canvas.addEventListener("pointercancel", () => finish("cancel"));
  canvas.addEventListener("lostpointercapture", () => finish("end"));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") model.pointer = [];
  });
}

function followKeys(model, canvas) {
  const here = () => clampCell(model.pointer.length ? model.pointer : model.grid.map((side) => side / 2), model.grid);
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) model.pointer = here();
  });
  canvas.addEventListener("blur", () => (model.pointer = []));
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const stride = event.shiftKey ? 1 : Math.ceil(Math.max(...model.grid) / KEY_STEPS);
      model.pointer = clampCell(here().map((index, axis) => index + arrow[axis] * stride), model.grid);
    } else if (event.key === "Enter" || event.key === " ") {
      for (const phase of ["start", "end"]) sendEvent(model, "stroke", phase, ...here());
    } else {
      return;
    }
    event.preventDefault();
  });
}
