import { applyStyles, follow, followAnswer, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const field = (model.kind === "menu" ? menu : radios)(model);
  field.title = model.help;
  field.firstChild.classList.toggle("visually-hidden", model.hide_label);
  follow(model, "label", () => (field.firstChild.textContent = model.label));
  return field;
}

function menu(model) {
  const select = h("select", { id: "menu", onchange: () => choose(select.selectedIndex) });
  const showIndex = () => (select.selectedIndex = model.index);
  follow(model, "labels", () => {
    const groups = new Map([...new Set(model.groups)].map((label) => [label, h("optgroup", { label })]));
    select.replaceChildren(...groups.values());
    model.labels.forEach((label, index) => (groups.get(model.groups[index]) ?? select).append(new Option(label)));
    showIndex();
  });
  const choose = followAnswer(model, "index", showIndex);
  return h("div", { class: "field" }, h("label", { for: "menu" }), select);
}

function radios(model) {
  const options = h("div", { class: model.kind === "tools" ? "segments tools" : "segments" });
  const option = (label, index) =>
    h("label", {}, h("input", { type: "radio", name: "choice", onchange: () => choose(index) }), label);
  const showIndex = () =>
    options.querySelectorAll("input").forEach((input, index) => (input.checked = index === model.index));
  follow(model, "labels", () => {
    options.replaceChildren(...model.labels.map(option));
    showIndex();
  });
  const choose = followAnswer(model, "index", showIndex);
  const label = h("span", { id: "label", class: "label" });
  return h("div", { class: "field", role: "radiogroup", "aria-labelledby": "label" }, label, options);
}
