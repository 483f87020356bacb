import { roundTrip } from "../boot/bridge.js";
import { draw, applyStyles, follow, h, request, stylesheet } from "./kit.js";

const BOARD = await stylesheet("board.css");
const MOVES = { ArrowUp: ["N", 0, -1], ArrowRight: ["E", 1, 0], ArrowDown: ["S", 0, 1], ArrowLeft: ["W", -1, 0] };
const ARROW_KEY_CONTROLS = "input, select, textarea, pre, [role=tab]";
const [HOLD_MILLISECONDS, REPEAT_MILLISECONDS] = [300, 110];

export function render({ model, view }) {
  applyStyles(view, BOARD);
  const { reach } = model;
  const [canvas, player] = [h("canvas"), h("i", { class: "player" })];
  const marks = h("div", { class: "marks" });
  marks.innerHTML = `<svg viewBox="${-reach} ${-reach} ${2 * reach} ${2 * reach}" aria-hidden="true">
    <polyline class="casing"/><polyline class="trail"/></svg>`;
  const corners = Array.from({ length: 4 }, () => h("i", { class: "corner" }));
  const hint = h("p", { class: "hint" });
  const attributes = { class: "sheet mist", tabindex: 0, role: "application", "aria-label": "The map. Arrow keys walk." };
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
  followKeys(board, followTrail(model, board));
  followPointer(model, board);
  return h("div", { class: "picture" }, board, h("div", { class: "progress" }, progress, tally));
}

/** Draw the trail. The function returned makes a move, and shows it even while Python is busy. */
function followTrail(model, board) {
  let shown;
  let unanswered = 0;
  const show = (trail) => {
    shown = trail;
    for (const line of board.querySelectorAll("polyline")) line.setAttribute("points", trail.join(" "));
    board.style.setProperty("--x", trail.at(-2));
    board.style.setProperty("--y", trail.at(-1));
  };
  const showModelTrail = () => unanswered || show(model.trail.split(" ").map(Number));
  follow(model, "trail", showModelTrail);
  return async ([move, east, south]) => {
    const next = [shown.at(-2) + east, shown.at(-1) + south];
    if (next.every((steps) => Math.abs(steps) <= model.reach)) show([...shown, ...next]);
    request(model, move);
    unanswered++;
    await roundTrip();
    unanswered--;
    showModelTrail();
  };
}

/** While the board is visible, arrow keys walk, unless the focused control uses them. */
function followKeys(board, walk) {
  addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || !board.offsetParent || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.composedPath()[0].matches(ARROW_KEY_CONTROLS)) return;
    event.preventDefault();
    walk(move);
  });
  // Take the focus from a clicked tab, which would use the arrow keys. Keyboard users keep theirs.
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
  const stepAndRepeat = (wait) => {
    request(model, place);
    clearTimeout(timer);
    timer = setTimeout(stepAndRepeat, wait, REPEAT_MILLISECONDS);
  };
  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    aim(event);
    stepAndRepeat(HOLD_MILLISECONDS);
  });
  board.addEventListener("pointermove", aim);
  board.addEventListener("lostpointercapture", () => clearTimeout(timer));
  board.addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());
}
