// The map of skerry/app/island/map_plot.py. Bokeh draws it, and `surface` lies on top to take input.
import { icon } from "./icons.js";
import { applyStyles, bindChildren, follow, h, stylesheet } from "./kit.js";
import { Camera } from "./map-camera.js";
import { followInput } from "./map-input.js";
import { WalkHere } from "./map-walk.js";

const STYLES = await stylesheet("map.css");
const HELP = "Arrow keys move, plus and minus zoom, Home shows it all, W walks here, and Enter opens a cell or uses the tool.";
const CARD_GAP_PIXELS = 14; // from its place, on the side that has more room
const THIN_BRUSH_PIXELS = 8; // the path of a thinner one is drawn more boldly

export function render({ model, view }) {
  applyStyles(view, STYLES);
  const box = bindChildren(model, "plot", h("div", { class: "plot", "aria-hidden": "true" }));
  const card = bindChildren(model, "cards", h("div", { class: "card-holder" }));
  const plot = view.child_views.find((child) => child.model.type === "Plot");
  const carried = h("i", { class: "mark carried", hidden: true });
  const surface = h("div", { class: "map-surface", role: "application", tabindex: 0 });
  Object.assign(surface, { ariaLabel: "Map of the island", ariaDescription: HELP });
  const [cursor, readout] = [h("i", { class: "mark cursor" }), h("output", { "aria-live": "off" })];
  const corners = h("i", { class: "corners" });
  const trail = h("canvas", { class: "brush-path", "aria-hidden": "true" });

  const button = (label, glyph, move) => {
    const onclick = () => (move(), camera.rest());
    return h("button", { class: "button icon", type: "button", title: label, "aria-label": label, onclick }, icon(glyph));
  };
  const walkButton = h("button", { class: "button icon", type: "button", title: "Walk here", "aria-label": "Walk here" }, icon("walk"));
  const buttons = [
    walkButton,
    button("Zoom in", "plus", () => camera.zoom(0.5)),
    button("Zoom out", "minus", () => camera.zoom(2)),
    button("Show it all", "home", () => camera.goHome()),
  ];
  const sheet = h("div", { class: "sheet map" }, box, corners, trail, surface, card, cursor, carried, readout, h("div", { class: "zoom" }, ...buttons));

  const camera = new Camera(model, surface, () => {
    showRanges(plot.model, camera, model.metres);
    corners.hidden = !model.is_landscape || camera.isHome;
    showCursor();
    showTrail();
    showCard();
  });
  const walkHere = new WalkHere(model, camera, surface, walkButton, showReadout);
  function showCard() {
    card.hidden = !model.card_at.length;
    if (card.hidden) return;
    const [x, y] = camera.toScreen(model.card_at);
    const { offsetWidth: width, offsetHeight: height } = card;
    const top = y > camera.height / 2 ? y - CARD_GAP_PIXELS - height : y + CARD_GAP_PIXELS;
    const inside = (at, room) => `${Math.max(Math.min(at, room), 0)}px`;
    Object.assign(card.style, { left: inside(x - width / 2, camera.width - width), top: inside(top, camera.height - height) });
  }
  function showCarried(place) {
    carried.hidden = !place;
    if (place) Object.assign(carried.style, { left: `${place[0]}px`, top: `${place[1]}px` });
  }
  function showCursor() {
    cursor.hidden = !model.pointer.length;
    cursor.classList.toggle("brush", model.brush > 0);
    if (cursor.hidden) return;
    const [left, top] = camera.toScreen(model.pointer);
    const side = `${(2 * model.brush || (model.is_landscape ? 0 : model.cell)) * camera.scale}px`;
    Object.assign(cursor.style, { left: `${left}px`, top: `${top}px`, width: side, height: side });
  }
  // Python may be busy with the last stroke, so the brush's path shows at once.
  function showTrail() {
    trail.classList.toggle("wet", model.trail.length > 0);
    if (!model.trail.length) return;
    trail.classList.toggle("thin", model.brush * camera.scale < THIN_BRUSH_PIXELS);
    const context = Object.assign(trail, { width: camera.width, height: camera.height }).getContext("2d");
    Object.assign(context, { lineWidth: 2 * model.brush * camera.scale, lineCap: "round", lineJoin: "round", strokeStyle: "#fff" });
    for (const point of [model.trail[0], ...model.trail]) context.lineTo(...camera.toScreen(point));
    context.stroke();
  }
  function showReadout() {
    const how = { touch: "tap again", key: "Enter" }[surface.dataset.input] ?? "click";
    readout.textContent = model.readout + (model.readout && !model.brush && !model.is_pinning ? ` · ${how} for ${model.picks}` : "");
    if (walkHere.isAsking) readout.textContent = "Choose where to stand";
    readout.ariaLive = surface.dataset.input === "key" ? "polite" : "off";
  }

  follow(model, ["pointer", "brush", "cell"], showCursor);
  follow(model, "trail", showTrail);
  follow(model, ["readout", "brush", "is_pinning", "picks"], showReadout);
  follow(model, "card_at", showCard);
  new ResizeObserver(showCard).observe(card);
  follow(model, "is_landscape", () => sheet.classList.toggle("landscape", model.is_landscape));
  follow(model, "camera", () => camera.moveTo(...model.camera));
  model.on(["metres", "spans", "bounds"], () => camera.refresh());
  followSmoothing(model, plot);
  paintSketchesAtOnce(plot);
  followInput(model, surface, camera, walkHere, showCarried);
  new ResizeObserver(() => (view.compute_layout(), camera.refresh())).observe(surface);
  plot.canvas_view.events_el.removeAttribute("tabindex");
  return sheet;
}

function showRanges(plot, camera, metres) {
  const [[left, top], [right, bottom]] = [camera.toMap([0, 0]), camera.toMap([camera.width, camera.height])];
  const set = (range, start, end) => range.setv({ start, end }, { sync: false });
  set(plot.center.find((each) => each.type === "ScaleBar").range, 0, (right - left) * metres);
  set(plot.x_range, left, right);
  set(plot.y_range, -bottom, -top);
}

/** Bokeh turns smoothing off for every image, and has no option for it. */
function followSmoothing(model, plot) {
  const { ctx } = plot.canvas_view.primary;
  const { get, set } = Object.getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, "imageSmoothingEnabled");
  const smooth = () => set.call(ctx, !model.pixelated);
  Object.defineProperty(ctx, "imageSmoothingEnabled", { configurable: true, get, set: smooth });
  model.on("pixelated", () => plot.request_repaint());
}

/** Bokeh waits for a timer and then a frame, which makes a slider or a brush lag by one more. */
function paintSketchesAtOnce(plot) {
  for (const view of plot.computed_renderer_views) {
    if (!["land", "wet paint"].includes(view.model.data_source?.name)) continue;
    view.request_paint = () => {
      plot.invalidate_painters(view);
      plot.repaint();
    };
  }
}
