// What the walker is asked to do. Keys or a disc under the thumb move it, and a drag turns the head.

// By the key's place, so that the letters lie together on any keyboard.
const KEYS = {
  KeyW: { ahead: 1 },
  KeyS: { ahead: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  KeyE: { up: 1 },
  KeyQ: { up: -1 },
  Space: { up: 1 },
  ArrowUp: { ahead: 1 },
  ArrowDown: { ahead: -1 },
  ArrowLeft: { turn: -1 },
  ArrowRight: { turn: 1 },
  PageUp: { tilt: 1 },
  PageDown: { tilt: -1 },
};
const DRAG_RADIANS = 1.7; // for a drag as long as the view is tall
const WALKING_PUSH = 0.6; // of the disc's radius. Beyond it, a walk becomes a run

export class Steering {
  isOn = false;
  #held = new Set();
  #pressed = new Set(); // since the last frame, so that a tap is never lost
  #isRunning = false;
  #push = [0, 0];
  #disc;

  /** `onLook` gets the radians to the right and up by which a drag turns the head. */
  constructor(canvas, disc, onInput, onLook) {
    this.#disc = disc;
    const listen = (element, name, handle) => element.addEventListener(name, (event) => this.isOn && handle(event));

    listen(canvas, "keydown", (event) => {
      this.#isRunning = event.shiftKey;
      if (!KEYS[event.code] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#held.add(event.code);
      this.#pressed.add(event.code);
      onInput();
    });
    listen(canvas, "keyup", (event) => {
      this.#isRunning = event.shiftKey;
      this.#held.delete(event.code);
    });
    listen(canvas, "blur", () => this.#held.clear());

    const drag = (element, move, end = () => {}) => {
      let last;
      listen(element, "pointerdown", (event) => {
        element.setPointerCapture(event.pointerId);
        move((last = event), event);
      });
      listen(element, "pointermove", (event) => {
        if (event.pointerId !== last?.pointerId) return;
        move(event, last);
        last = event;
      });
      element.addEventListener("lostpointercapture", () => {
        last = undefined;
        end();
      });
    };
    drag(canvas, (now, before) => {
      const radians = DRAG_RADIANS / canvas.clientHeight;
      if (now !== before) onLook((now.clientX - before.clientX) * radians, (before.clientY - now.clientY) * radians);
    });
    const pushDisc = ({ clientX, clientY }) => {
      const { left, top, width } = disc.getBoundingClientRect();
      this.#pushTo((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1);
      onInput();
    };
    drag(disc, pushDisc, () => this.#pushTo(0, 0));
    listen(disc, "mousedown", (event) => event.preventDefault()); // the canvas keeps the keys
  }

  get isActive() {
    return this.#held.size + this.#pressed.size > 0 || this.#push.some(Boolean);
  }

  letGo() {
    this.#held.clear();
    this.#pressed.clear();
    this.#pushTo(0, 0);
  }

  /** For one frame, as `Walker.advance` takes it. */
  take() {
    const [across, down] = this.#push;
    const hurry = this.#isRunning ? 1 : Math.max(Math.hypot(across, down) - WALKING_PUSH, 0) / (1 - WALKING_PUSH);
    const asked = { ahead: -down / WALKING_PUSH, right: across / WALKING_PUSH, up: 0, turn: 0, tilt: 0, hurry };
    for (const code of new Set([...this.#held, ...this.#pressed])) {
      for (const [name, amount] of Object.entries(KEYS[code])) asked[name] += amount;
    }
    this.#pressed.clear();
    return asked;
  }

  #pushTo(across, down) {
    const beyond = Math.max(Math.hypot(across, down), 1);
    this.#push = [across / beyond, down / beyond];
    this.#disc.style.setProperty("--push", this.#push.map((share) => `${70 * share}%`).join(" "));
  }
}
