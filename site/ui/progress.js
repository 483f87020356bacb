import { applyStyles, follow, h, request, stylesheet } from "./kit.js";

const STYLE = await stylesheet("progress.css");

export function render({ model, view }) {
  applyStyles(view, STYLE);
  const list = h("div", { class: "progress" });
  const rows = new Map(); // kept between updates, so that Cancel keeps the focus
  const row = (number, label) =>
    h(
      "div",
      { class: "callout" },
      h("label", {}, h("span", {}, label), h("progress")),
      h("button", { class: "button quiet", type: "button", onclick: () => request(model, number) }, "Cancel"),
    );
  follow(model, "bars", () => {
    for (const [number, element] of rows) {
      if (model.bars.some(([running]) => running === number)) continue;
      element.remove();
      rows.delete(number);
    }
    for (const [number, label, share] of model.bars) {
      if (!rows.has(number)) rows.set(number, list.appendChild(row(number, label)));
      rows.get(number).querySelector("progress").value = share;
    }
  });
  return list;
}
