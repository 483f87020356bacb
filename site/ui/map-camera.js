// Where the map is looking: see skerry/settings/camera.py. It moves without waiting for Python.
import { request } from "./kit.js";
import { busyUntil } from "./status.js";

const REST = 150; // milliseconds of stillness, after which the view goes in the link

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  x = 0.5;
  y = 0.5;
  span = 1;
  width = 1;
  height = 1;
  #timer;
  #onRest;

  constructor(model, element, onMove) {
    Object.assign(this, { model, element, onMove });
  }

  /** Pixels in one unit of the map. */
  get scale() {
    return Math.min(this.width, this.height) / this.span;
  }

  get isHome() {
    return this.x === 0.5 && this.y === 0.5 && this.span === 1;
  }

  toMap([left, top]) {
    return [this.x + (left - this.width / 2) / this.scale, this.y + (top - this.height / 2) / this.scale];
  }

  toScreen([x, y]) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  /** The nearest place on the map. */
  within(place) {
    const [left, top, side] = this.model.bounds;
    return side ? [clamp(place[0], left, left + side), clamp(place[1], top, top + side)] : place;
  }

  moveTo(x, y, span) {
    this.wanted = [x, y, span]; // the limits for it may arrive a moment later
    [this.x, this.y] = this.within([x, y]);
    this.span = clamp(span, ...this.model.spans);
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    Object.assign(this, { width, height });
    const viewport = [this.x, this.y, this.span, width, height];
    if (String(viewport) !== String(this.model.viewport)) this.model.viewport = viewport;
    this.onMove();
  }

  /** Follow a change of size or of limits. */
  refresh() {
    this.moveTo(...this.wanted);
  }

  goHome() {
    this.moveTo(0.5, 0.5, 1);
  }

  pan(across, down) {
    this.moveTo(this.x + across / this.scale, this.y + down / this.scale, this.span);
  }

  /** Multiply the span, keeping a place where it is on the screen. */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const span = clamp(this.span * factor, ...this.model.spans);
    const [left, top, side] = this.model.bounds;
    const kept = span / this.span;
    if (factor > 1 && span === side) this.moveTo(left + side / 2, top + side / 2, side);
    else this.moveTo(x + (this.x - x) * kept, y + (this.y - y) * kept, span);
  }

  /** Put the view in the link, once it has been still for a moment. Browsers ration such writes. */
  rest() {
    clearTimeout(this.#timer);
    if (!this.#onRest) busyUntil(new Promise((resolve) => (this.#onRest = resolve)));
    this.#timer = setTimeout(() => this.flush(), REST);
  }

  flush() {
    if (!this.#onRest) return;
    request(this.model, ["rest", this.x, this.y, this.span]);
    this.#onRest();
    this.#onRest = undefined;
  }
}
