// A pinch may begin with one finger on a picture and the other anywhere else. It never paints.

/** Whether this pointer is a finger that came down while another was on the screen. */
export const isSecondFinger = (event) => event.pointerType === "touch" && !event.isPrimary;

/** Call `react` when a second finger lands outside `surface`. */
export function onSecondFingerOutside(surface, react) {
  const check = (event) => isSecondFinger(event) && !event.composedPath().includes(surface) && react();
  addEventListener("pointerdown", check, { capture: true });
}
