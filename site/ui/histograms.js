import { applyStyles, follow, h, stylesheet } from "./kit.js";

const STYLE = await stylesheet("histograms.css");

export function render({ model, view }) {
  applyStyles(view, STYLE);
  const plots = model.get_child("plots");
  const cards = model.headings.map(([axis, how], index) => {
    const caption = h("figcaption", {}, h("b", {}, `Along ${axis}`), " ", h("small", {}, how));
    const [exact, shots] = [h("p", { class: "exact" }), h("p", { class: "shots" })];
    follow(model, "footers", () => {
      const [chance, digits] = model.footers[index] ?? ["", ""];
      exact.textContent = chance;
      shots.replaceChildren(...[...digits].map((digit) => h("span", { class: `reads-${digit}` }, digit)));
    });
    return h("figure", { "data-axis": axis }, caption, h("div", { class: "bars" }, plots[index]), exact, shots);
  });
  const legend = h("p", { class: "legend" });
  follow(model, "legend", () => (legend.textContent = model.legend));
  return h("div", {}, h("div", { class: "histograms" }, ...cards), legend);
}
