// The atlas's SVG. A click on a name opens a box to change it, and one elsewhere zooms.
import { applyStyles, follow, h, request, stylesheet } from "./kit.js";

const STYLES = await stylesheet("atlas.css");
const SMALL_SHEET = 520; // px: narrower than this, only the large names can be read

export function render({ model, view }) {
  applyStyles(view, STYLES);
  const paper = h("div", { class: "paper", tabindex: -1 });
  const box = h("input", { type: "text", maxlength: model.longest, spellcheck: "false", hidden: true });
  const labelOf = (address) => paper.querySelector(`[data-address="${address}"]`);
  let editing = null;
  let names = null; // the two groups, `usual` and `large`, of which one is on the sheet

  function edit(label) {
    editing = { address: label.dataset.address, name: label.firstChild.textContent };
    const [at, all] = [label, paper].map((each) => each.getBoundingClientRect());
    box.style.setProperty("--x", `${at.left + at.width / 2 - all.left}px`);
    box.style.setProperty("--y", `${at.top + at.height / 2 - all.top}px`);
    Object.assign(box, { hidden: false, value: editing.name, placeholder: label.dataset.place });
    box.ariaLabel = `New name for ${editing.name}`;
    box.focus();
    box.select();
  }

  function finish(keep) {
    if (!editing) return;
    const { address, name } = editing;
    editing = null;
    if (box.matches(":focus")) labelOf(address)?.focus();
    box.hidden = true;
    if (keep && box.value !== name) request(model, [address, box.value], true);
  }

  function chooseNames() {
    if (!names) return;
    const isSmall = Math.min(paper.clientWidth, paper.clientHeight) < SMALL_SHEET && !paper.matches(".zoomed");
    const [shown, hidden] = isSmall ? [names.large, names.usual] : [names.usual, names.large];
    hidden.replaceWith(shown); // does nothing if `hidden` is off the sheet already
  }
  new ResizeObserver(chooseNames).observe(paper);

  function zoom({ clientX, clientY }) {
    const { left, top } = paper.getBoundingClientRect();
    paper.classList.toggle("zoomed");
    chooseNames();
    const more = paper.scrollWidth / paper.clientWidth - 1;
    paper.scrollTo((clientX - left) * more, (clientY - top) * more);
  }

  let wasEditing = false; // a click that closes the box does nothing else
  paper.addEventListener("pointerdown", () => (wasEditing = Boolean(editing)));
  paper.addEventListener("click", (event) => {
    const label = event.target.closest("[data-place]");
    if (label) edit(label);
    else if (!wasEditing && event.target !== paper) zoom(event);
  });
  paper.addEventListener("keydown", (event) => {
    if (!event.target.dataset.address || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    edit(event.target);
  });
  box.addEventListener("blur", () => finish(true));
  box.addEventListener("keydown", (event) => {
    if (["Enter", "Escape"].includes(event.key) && !event.isComposing) finish(event.key === "Enter");
  });

  follow(model, "svg", () => {
    if (!model.svg) return;
    const svg = new DOMParser().parseFromString(model.svg, "image/svg+xml").documentElement;
    const title = svg.querySelector("title");
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", `Atlas of ${title.textContent}`);
    title.remove(); // or it would be a tooltip everywhere
    for (const label of svg.querySelectorAll("[data-place]")) {
      label.setAttribute("role", "button");
      label.setAttribute("tabindex", 0);
      label.setAttribute("aria-description", "Rename");
    }
    names = { usual: svg.querySelector("#names"), large: svg.querySelector("#large-names") };
    names.large.remove();
    const focused = paper.querySelector(":focus")?.dataset.address;
    paper.replaceChildren(svg);
    chooseNames();
    labelOf(focused)?.focus({ preventScroll: true });
  });
  return h("div", { class: "picture" }, h("div", { class: "sheet atlas" }, paper, box));
}
