import { dress, follow, h, request } from "./kit.js";

export function render({ model, view }) {
  dress(view);
  const isCode = model.lines > 1;
  const box = isCode ? h("textarea", { rows: model.lines }) : h("input", { type: "text" });
  Object.assign(box, { id: "box", spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  const send = () => {
    if (box.value === model.text) return;
    model.text = box.value; // so that Python's next text replaces it, even if it is the old one
    request(model, box.value);
  };
  box.addEventListener("change", send);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
  });
  const label = h("label", { for: "box" });
  follow(model, "text", () => (box.value = model.text));
  follow(model, ["label", "placeholder"], () => {
    label.textContent = model.label;
    box.placeholder = model.placeholder;
  });
  return h("div", { class: "field entry", title: model.help || null }, label, box);
}
