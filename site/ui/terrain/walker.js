// The view at eye level. Keys or a disc under the thumb move it, and a drag turns the head.
import * as THREE from "three";
import { h } from "../kit.js";

const EYE = 1.7; // metres
const WALK = 9; // metres a second: faster than life, as an island is kilometres across
const RUN = 5; // times as fast
const TURN = 1.6; // radians a second
const LONGEST_FRAME = 0.25; // seconds
// By the key's place, so that the letters lie together on any keyboard.
const KEYS = {
  KeyW: { ahead: 1 },
  KeyS: { ahead: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  ArrowUp: { ahead: 1 },
  ArrowDown: { ahead: -1 },
  ArrowLeft: { turn: 1 },
  ArrowRight: { turn: -1 },
  PageUp: { tilt: 1 },
  PageDown: { tilt: -1 },
};
const { clamp } = THREE.MathUtils;

export class Walker {
  camera = new THREE.PerspectiveCamera(68, 1);
  disc = h("div", { class: "disc", "aria-hidden": "true" }, h("div"));
  isWalking = false;
  #land;
  #held = new Set();
  #pressed = new Set(); // since the last frame, so that a tap is never lost
  #isRunning = false;
  #push = new THREE.Vector2();
  #lastTime;

  constructor(canvas, land, onInput) {
    this.#land = land;
    this.camera.rotation.order = "YXZ";
    const listen = (element, name, handle) =>
      element.addEventListener(name, (event) => this.isWalking && handle(event));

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
      const radians = THREE.MathUtils.degToRad(1.5 * this.camera.fov) / canvas.clientHeight;
      this.#look((before.clientX - now.clientX) * radians, (before.clientY - now.clientY) * radians);
      onInput();
    });
    const pushDisc = ({ clientX, clientY }) => {
      const { x, y, width } = this.disc.getBoundingClientRect();
      this.#pushTo((2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / width - 1);
      onInput();
    };
    drag(this.disc, pushDisc, () => this.#pushTo(0, 0));
    listen(this.disc, "mousedown", (event) => event.preventDefault()); // the canvas keeps the keys
  }

  /** `place` has the points `at` and `towards`. Null ends the walk. */
  standAt(place) {
    this.isWalking = Boolean(place);
    this.#held.clear();
    if (!place) return;
    const { at, towards } = place;
    this.camera.position.copy(at);
    this.camera.rotation.set(0.06, Math.atan2(at.x - towards.x, at.z - towards.z), 0);
  }

  /** Move on to a frame's time, and say whether it is still moving. */
  advance(time) {
    const { camera } = this;
    const metre = this.#land.metre * this.#land.stride;
    const seconds = Math.min((time - (this.#lastTime ?? time - 30)) / 1000, LONGEST_FRAME);
    const keys = [...new Set([...this.#held, ...this.#pressed])];
    const asked = (name) => keys.reduce((sum, code) => sum + (KEYS[code][name] ?? 0), 0);
    this.#pressed.clear();

    this.#look(asked("turn") * TURN * seconds, (asked("tilt") * TURN * seconds) / 2);
    const byKeys = new THREE.Vector2(asked("right"), -asked("ahead")).setLength(this.#isRunning ? RUN : 1);
    const byDisc = this.#push.clone().setLength(RUN * this.#push.length() ** 3); // at its rim, a run
    const step = byKeys.add(byDisc).rotateAround({ x: 0, y: 0 }, -camera.rotation.y);
    step.multiplyScalar(WALK * metre * seconds);
    camera.position.x = clamp(camera.position.x + step.x, -0.499, 0.499);
    camera.position.z = clamp(camera.position.z + step.y, -0.499, 0.499);
    camera.position.y = this.#land.heightAt(camera.position) + EYE * metre;
    Object.assign(camera, { near: 0.5 * metre, far: 8 }).updateProjectionMatrix();

    const isMoving = this.#held.size > 0 || this.#push.length() > 0;
    this.#lastTime = isMoving ? time : undefined;
    return isMoving;
  }

  #look(left, up) {
    const { rotation } = this.camera;
    rotation.set(clamp(rotation.x + up, -1.4, 1.4), rotation.y + left, 0);
  }

  #pushTo(x, y) {
    this.#push.set(x, y).clampLength(0, 1);
    this.disc.firstChild.style.translate = `${70 * this.#push.x}% ${70 * this.#push.y}%`;
  }
}
