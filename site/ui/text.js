import { copyable, applyStyles, follow, followReveal, h } from "./kit.js";

export function render({ model, view }) {
  applyStyles(view);
  const tag = { heading: "h2", code: "div" }[model.kind] ?? "p";
  const element = h(tag, { role: { status: "status", problem: "alert" }[model.kind] });
  follow(model, ["text", "kind"], () => {
    element.className = `text is-${model.kind}`;
    if (!model.text) return element.replaceChildren();
    element.replaceChildren(model.kind === "code" ? copyable(model.text) : model.text);
    if (model.manual) element.append(" ", h("a", { href: `docs/${model.manual}.html`, target: "_blank" }, "Read more"));
  });
  followReveal(model, view, element, "text");
  return element;
}
