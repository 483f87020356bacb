// What the mouse, pen, fingers and keys do on a comparison: divide, pan, zoom or paint.
import { request } from "./kit.js";
import { clamp } from "./photo-zoom.js";
import { isSecondFinger, onSecondFingerOutside } from "./second-finger.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GRAB_PIXELS = 24; // when zoomed in, a drag moves the divider only from this near
const [PAN_STEP, BRUSH_STEP] = [0.1, 0.025]; // of the sheet, at each press of an arrow

export function followGestures(model, { surface, ring, zoom, divider }) {
  const touches = new Map(); // where each pointer that is down now is
  let gesture = null;
  let brushAt = [0.5, 0.5];

  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = surface.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  const brushWidth = () => model.brush * Math.max(1, surface.clientHeight / surface.clientWidth);
  const point = (place, weight = 1) => [...zoom.onPhoto(place), (weight * brushWidth()) / 2 / zoom.factor()];
  const pointOf = (event) => point(placeOf(event), event.pointerType === "pen" ? 0.3 + 1.2 * event.pressure : 1);
  const moveRing = (place) => {
    brushAt = place;
    Object.assign(ring.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%`, width: `${100 * brushWidth()}%` });
  };
  const isOnDivider = (event) =>
    zoom.factor() === 1 || Math.abs(placeOf(event)[0] - divider.share()) * surface.clientWidth < GRAB_PIXELS;

  const paint = (first) => {
    request(model, ["start", pointOf(first)]);
    return {
      move(event) {
        const all = event.getCoalescedEvents?.() ?? [];
        request(model, ["move", ...(all.length ? all : [event]).map(pointOf)]);
      },
      end: (phase) => request(model, [phase], phase === "end"),
    };
  };
  const divide = () => {
    const move = (event) => divider.moveTo(placeOf(event)[0]);
    return { move, end: (phase, event) => phase === "end" && move(event) };
  };
  /** One pointer pans. Two also zoom. */
  const pinch = () => {
    const spread = () => {
      const [one, other = one] = touches.values();
      const middle = placeOf({ clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 });
      return [middle, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1];
    };
    const [middle, apart] = spread();
    const [held, factor] = [zoom.onPhoto(middle), zoom.factor()];
    return {
      move() {
        const [now, nowApart] = spread();
        zoom.moveTo((factor * nowApart) / apart, now, held);
      },
    };
  };

  surface.addEventListener("pointerdown", (event) => {
    const isPalm = [...touches.values()].some((down) => down.pointerType !== event.pointerType);
    if (isPalm && event.pointerType === "touch") return;
    if (isPalm) touches.clear(); // it landed before the pen
    if (event.button === 2 && !model.brush) return; // the browser's menu
    gesture?.end?.("cancel");
    surface.setPointerCapture(event.pointerId);
    touches.set(event.pointerId, event);
    if (touches.size > 1 || isSecondFinger(event) || event.button !== 0) gesture = pinch();
    else if (model.brush) gesture = event.shiftKey ? pinch() : paint(event);
    else gesture = isOnDivider(event) ? divide() : pinch();
  });
  onSecondFingerOutside(surface, () => {
    if (![...touches.values()].some((down) => down.pointerType === "touch")) return;
    gesture.end?.("cancel");
    gesture = pinch();
  });
  surface.addEventListener("pointermove", (event) => {
    moveRing(placeOf(event));
    surface.classList.toggle("pans", !isOnDivider(event));
    if (!touches.has(event.pointerId)) return;
    touches.set(event.pointerId, event);
    gesture.move(event);
  });
  for (const [name, phase] of Object.entries({ pointerup: "end", pointercancel: "cancel" })) {
    surface.addEventListener(name, (event) => {
      if (!touches.delete(event.pointerId)) return;
      gesture.end?.(phase, event);
      gesture = touches.size ? pinch() : null;
    });
  }
  // A press gives the keys to what it moves.
  surface.addEventListener("mousedown", (event) => {
    event.preventDefault();
    (!model.brush && isOnDivider(event) ? divider.range : surface).focus({ preventScroll: true });
  });
  surface.addEventListener("contextmenu", (event) => model.brush && event.preventDefault());
  surface.addEventListener("dblclick", (event) => {
    if (model.brush) return;
    if (zoom.factor() > 1) zoom.moveTo(1);
    else zoom.step(1, placeOf(event));
  });
  // A trackpad's pinch arrives as Ctrl and the wheel. The plain wheel scrolls the page until zoomed in.
  const onWheel = (event) => {
    if (!event.ctrlKey && zoom.factor() === 1) return;
    event.preventDefault();
    if (event.ctrlKey) zoom.moveTo(zoom.factor() * 2 ** (-clamp(event.deltaY, -40, 40) / 80), placeOf(event));
    else zoom.panBy([event.deltaX / surface.clientWidth, event.deltaY / surface.clientHeight]);
  };
  surface.addEventListener("wheel", onWheel, { passive: false });

  surface.addEventListener("keydown", (event) => {
    const [arrow, by] = [ARROWS[event.key], { "+": 1, "=": 1, "-": -1 }[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (by) {
      zoom.step(by);
    } else if (arrow && model.brush && !event.shiftKey) {
      moveRing(brushAt.map((share, axis) => clamp(share + BRUSH_STEP * arrow[axis], 0, 1)));
    } else if (arrow) {
      zoom.panBy(arrow.map((direction) => PAN_STEP * direction));
    } else if (model.brush && (event.key === "Enter" || event.key === " ")) {
      request(model, ["start", point(brushAt)]);
      request(model, ["end"], true);
    } else {
      return;
    }
    event.preventDefault();
  });
  model.on("brush", () => moveRing(brushAt));
}
