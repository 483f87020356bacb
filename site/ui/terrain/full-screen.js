// A button that lets an element fill the screen. An iPhone allows only the window, for which a popover serves.
import { h } from "../kit.js";

const GLYPH = '<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"/></svg>';

export class FullScreen {
  button = h("button", { class: "button icon", type: "button", title: "Full screen", "aria-label": "Full screen" });
  #element;

  constructor(element) {
    this.#element = element;
    Object.assign(this.button, { innerHTML: GLYPH, ariaPressed: false });
    this.button.hidden = !document.fullscreenEnabled && !element.showPopover;
    this.button.addEventListener("click", () => (this.isOn ? this.leave() : this.#enter()));
    element.addEventListener("fullscreenchange", () => (this.button.ariaPressed = this.isOn));
  }

  get isOn() {
    return Boolean(this.#element.popover) || this.#element.getRootNode().fullscreenElement === this.#element;
  }

  leave() {
    if (this.#element.popover) this.#element.popover = null;
    else if (this.isOn) document.exitFullscreen();
    this.button.ariaPressed = false;
  }

  async #enter() {
    try {
      await this.#element.requestFullscreen();
    } catch {
      if (this.isOn) return;
      this.#element.popover = "manual";
      this.#element.showPopover();
    }
    this.button.ariaPressed = true;
  }
}
