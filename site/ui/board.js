import { draw, dress, follow, h, request, stylesheet } from "./kit.js";

const BOARD = await stylesheet("board.css");
const MOVES = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };
const USES_ARROWS = "input, select, textarea, pre, [role=tab]";
const [HOLD_MILLISECONDS, STRIDE_MILLISECONDS] = [300, 110];

export function replaceLink(link) {
  history.replaceState(null, "", link);
}

export function render({ model, view }) {
  dress(view, BOARD);
  const { reach } = model;
  const [canvas, player] = [h("canvas"), h("i", { class: "player" })];
  const marks = h("div", { class: "marks" });
  marks.innerHTML = `<svg viewBox="${-reach} ${-reach} ${2 * reach} ${2 * reach}" aria-hidden="true">
    <polyline class="casing"/><polyline class="trail"/></svg>`;
  const corners = Array.from({ length: 4 }, () => h("i", { class: "corner" }));
  const hint = h("p", { class: "hint" });
  const attributes = { class: "sheet board", tabindex: 0, role: "application", "aria-label": "The map. Arrow keys walk." };
  const board = h("div", attributes, h("div", { class: "land" }, canvas), marks, h("div", {}, ...corners), player, hint);
  const progress = h("progress", { max: 2 * reach, "aria-label": "Rings of land" });
  const tally = h("span", { "aria-live": "polite" });
  board.style.setProperty("--step", `${50 / reach}%`);

  follow(model, "frame", () => model.frame.length && draw(canvas, model.frame));
  follow(model, "clearing", () => board.style.setProperty("--clearing", model.clearing));
  follow(model, "hint", () => (hint.textContent = model.hint));
  follow(model, "rings", () => {
    progress.value = model.rings;
    tally.textContent = `Ring ${model.rings} of ${progress.max}`;
    board.classList.toggle("whole", model.rings === progress.max);
  });
  follow(model, "trail", () => {
    for (const line of marks.querySelectorAll("polyline")) line.setAttribute("points", model.trail.join(" "));
    board.style.setProperty("--x", model.trail.at(-2));
    board.style.setProperty("--y", model.trail.at(-1));
  });
  followKeys(model, board);
  followPointer(model, board);
  return h("div", { class: "picture" }, board, h("div", { class: "progress" }, progress, tally));
}

/** While the board shows, it has the arrow keys, except from controls that use them. */
function followKeys(model, board) {
  addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || !board.offsetParent || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.composedPath()[0].matches(USES_ARROWS)) return;
    event.preventDefault();
    request(model, move);
  });
  // A clicked tab would keep the arrows. Someone who came by keyboard is left where they are.
  new ResizeObserver(() => {
    let active = document.activeElement;
    while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    if (active.matches("[role=tab]:not(:focus-visible)")) board.focus({ preventScroll: true });
  }).observe(board);
}

function followPointer(model, board) {
  let place, timer;
  const aim = ({ clientX, clientY }) => {
    const { left, top, width } = board.getBoundingClientRect();
    place = [clientX - left, clientY - top].map((offset) => ((2 * offset) / width - 1) * model.reach);
  };
  const stride = (wait) => {
    request(model, place);
    clearTimeout(timer);
    timer = setTimeout(stride, wait, STRIDE_MILLISECONDS);
  };
  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    aim(event);
    stride(HOLD_MILLISECONDS);
  });
  board.addEventListener("pointermove", aim);
  board.addEventListener("lostpointercapture", () => clearTimeout(timer));
  board.addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
}
