import { applyStyles, follow, followText, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const isCode = model.lines > 1;
  const box = isCode ? h("textarea", { rows: model.lines }) : h("input", { type: "text" });
  Object.assign(box, { id: "box", spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  const send = followText(model, box);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
  });
  const label = h("label", { for: "box" });
  follow(model, ["label", "placeholder"], () => {
    label.textContent = model.label;
    box.placeholder = model.placeholder;
  });
  return h("div", { class: "field", title: model.help || null }, label, box);
}
