import { readFile } from "./files.js";
import { icon } from "./icons.js";
import { applyStyles, follow, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const input = h("input", { type: "file", class: "visually-hidden", accept: model.accept || null });
  input.addEventListener("change", async () => {
    await readFile(input.files[0], (name, data) => model.send_msg([name, data]));
    input.value = ""; // so that the same file can be chosen again
  });
  const label = h("span");
  follow(model, "label", () => (label.textContent = model.label));
  return h("label", { class: "button" }, input, icon("upload"), label);
}
