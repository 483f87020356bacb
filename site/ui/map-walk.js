// The map's "Walk here" button. It asks for a place, unless a finger has just marked one.
import { request } from "./kit.js";

export class WalkHere {
  isAsking = false;

  constructor(model, camera, surface, button, onChange) {
    Object.assign(this, { model, camera, button, onChange });
    button.ariaPressed = false;
    let marked; // read on the press, as the map forgets it on losing the focus
    button.addEventListener("pointerdown", () => (marked = surface.dataset.input === "touch" && model.pointer));
    button.addEventListener("click", () => {
      if (marked?.length && !this.isAsking) this.go(marked);
      else this.ask(!this.isAsking);
      marked = undefined;
      if (this.isAsking) surface.focus({ preventScroll: true });
    });
    // Leaving for any other control withdraws the question.
    surface.addEventListener("blur", () => button.matches(":active") || this.ask(false));
  }

  ask(isAsking) {
    this.button.ariaPressed = this.isAsking = isAsking;
    this.onChange();
  }

  go(point) {
    this.ask(false);
    this.camera.flush();
    request(this.model, ["walk", ...this.camera.within(point)], true);
  }
}
