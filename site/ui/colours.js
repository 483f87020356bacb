import { applyStyles, followAnswer, h } from "./kit.js";
import { expectAnswer } from "./status.js";

export function render({ model, view }) {
  applyStyles(view);
  const row = h("div", { class: "colours" });
  const chosen = () => [...row.children].map((picker) => picker.value);
  let held = false;

  row.addEventListener("input", () => {
    held = true;
    model.dragged = chosen();
    expectAnswer();
  });
  // A picker that is closed on the colour that it began with fires no "change".
  for (const name of ["change", "focusout"]) {
    row.addEventListener(name, () => {
      if (!held) return;
      held = false;
      requestColours(chosen());
    });
  }

  const requestColours = followAnswer(model, "colours", () => {
    if (held) return;
    while (row.children.length > model.colours.length) row.lastChild.remove();
    model.colours.forEach((colour, index) => {
      const picker = row.children[index] ?? row.appendChild(h("input", { type: "color" }));
      picker.ariaLabel = `${model.label} ${index + 1}`;
      picker.value = colour;
    });
  });
  return row;
}
