// Tells Python where the walker is: often for the tiles, and seldom for the link, as browsers ration such writes.
import { request } from "../kit.js";
import { busyUntil } from "../status.js";

const REST = 300; // milliseconds of stillness, after which the standpoint goes in the link
const LONGEST_WAIT = 4000; // on a walk without a rest
const STRIDE = { metres: 6, perMetreUp: 0.2 }; // that make it worth asking for tiles again

export class Reports {
  #model;
  #walker;
  #timer;
  #onRest;
  #since;

  constructor(model, walker) {
    [this.#model, this.#walker] = [model, walker];
    // What is pressed next, such as Copy link, must know where the walker is.
    addEventListener("pointerdown", () => this.flush(), { capture: true });
  }

  /** For a level of quality. It says whether it had to ask. */
  askForTiles({ tile, sharp }) {
    const [{ x, z, height }, { serial }] = [this.#walker, this.#model.order];
    const [lastSerial, lastTile, lastSharp, ...last] = this.#model.viewpoint;
    const moved = Math.hypot(x - last[0], z - last[1], height - last[2]);
    const isSame = serial === lastSerial && tile === lastTile && sharp === lastSharp;
    if (isSame && moved < STRIDE.metres + STRIDE.perMetreUp * height) return false;
    this.#model.viewpoint = [serial, tile, sharp, x, z, height];
    return true;
  }

  moved() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), REST);
    if (!this.#onRest) {
      this.#since = Date.now();
      busyUntil(new Promise((resolve) => (this.#onRest = resolve)));
    } else if (Date.now() - this.#since > LONGEST_WAIT) {
      this.flush();
    }
  }

  flush() {
    if (!this.#onRest) return;
    const { x, z, facing, tilt, height } = this.#walker;
    request(this.#model, ["rest", this.#model.order.serial, { x, z, facing, tilt, height }]);
    this.forget();
  }

  /** The walker has been sent elsewhere, so what was not yet told no longer holds. */
  forget() {
    clearTimeout(this.#timer);
    this.#onRest?.();
    this.#onRest = undefined;
  }
}
