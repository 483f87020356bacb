import { readFile } from "./files.js";
import { icon } from "./icons.js";
import { applyStyles, follow, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const input = h("input", { type: "file", class: "visually-hidden", accept: model.accept || null });
  const send = (file) => readFile(file, (name, data) => model.send_msg([name, data]));
  input.addEventListener("change", async () => {
    await send(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  });
  const label = h("span");
  follow(model, "label", () => (label.textContent = model.label));
  const ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    send(event.dataTransfer.files[0]);
  };
  return h("label", { class: "button", ondrop }, input, icon("upload"), label);
}
