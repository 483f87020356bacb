import { applyStyles, follow, followAnswer, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const field = (model.kind === "menu" ? menu : radios)(model);
  field.title = model.help;
  field.firstChild.classList.toggle("unseen", model.quiet);
  follow(model, "label", () => (field.firstChild.textContent = model.label));
  return field;
}

function menu(model) {
  const select = h("select", { id: "menu", onchange: () => choose(select.selectedIndex) });
  const mark = () => (select.selectedIndex = model.index);
  follow(model, "labels", () => {
    select.replaceChildren(...model.labels.map((label) => new Option(label)));
    mark();
  });
  const choose = followAnswer(model, "index", mark);
  return h("div", { class: "field menu" }, h("label", { for: "menu" }), select);
}

function radios(model) {
  const options = h("div", { class: model.kind });
  const option = (label, index) =>
    h("label", {}, h("input", { type: "radio", name: "choice", onchange: () => choose(index) }), label);
  const mark = () =>
    options.querySelectorAll("input").forEach((input, index) => (input.checked = index === model.index));
  follow(model, "labels", () => {
    options.replaceChildren(...model.labels.map(option));
    mark();
  });
  const choose = followAnswer(model, "index", mark);
  const label = h("span", { id: "label", class: "label" });
  return h("div", { class: "field", role: "radiogroup", "aria-labelledby": "label" }, label, options);
}
