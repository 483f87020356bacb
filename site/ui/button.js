import { startCopy } from "./clipboard.js";
import { icon } from "./icons.js";
import { applyStyles, follow, h, request } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const onclick = () => {
    if (model.disabled) return;
    if (model.copies) startCopy();
    request(model, "click", model.makes_step);
  };
  const button = h("button", { type: "button", onclick });
  model.on("msg:custom", () => button.focus());
  follow(model, ["label", "kind", "icon", "help", "disabled", "waiting"], () => {
    const isBare = model.kind === "icon";
    button.className = `button ${model.kind}`;
    button.title = model.help || (isBare ? model.label : "");
    button.ariaLabel = model.label;
    button.ariaDisabled = model.disabled; // `disabled` would drop the keyboard's focus
    button.ariaBusy = model.waiting > 0;
    button.replaceChildren(model.icon ? icon(model.icon) : "", isBare ? "" : h("span", {}, model.label));
    if (model.waiting) button.append(h("i", { class: "waiting" }, h("span", {}, "Making it…")));
  });
  return button;
}
