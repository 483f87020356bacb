// The names of places, over the canvas. One gives way to a greater, and to a hill in front of it.
import * as THREE from "three";
import { h } from "../kit.js";

const KINDS = ["town", "marker", "peak", "lake", "lighthouse", "tower", "ruin", "stones"]; // the greatest first
const LIFT = 14; // metres above its place
const MOST_ON_FOOT = 12; // the nearest, that are tried

export class Labels {
  element = h("div", { class: "places", "aria-hidden": "true" });
  #listed = "";
  #labels = [];

  /** A marker has a kind, a name and a place. */
  show(markers) {
    const listed = JSON.stringify(markers);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#labels = KINDS.flatMap((kind) => markers.filter((marker) => marker.kind === kind)).map((marker) => ({
      ...marker,
      element: h("span", { class: marker.kind, style: "visibility: hidden" }, marker.name),
    }));
    this.element.replaceChildren(...this.#labels.map(({ element }) => element));
  }

  place({ camera, origin, stretch, land }, isOnFoot) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const sheet = new THREE.Box2(new THREE.Vector2(), new THREE.Vector2(width, height));
    const eye = camera.position.clone().add(origin);
    const away = ({ x, z }) => Math.hypot(x - eye.x, z - eye.z);
    const farthest = isOnFoot && this.#labels.map(away).sort((one, other) => one - other)[MOST_ON_FOOT];
    const taken = [];
    for (const label of this.#labels) label.size ??= new THREE.Vector2(label.element.offsetWidth + 8, label.element.offsetHeight);
    for (const label of this.#labels) {
      const { element, size } = label;
      const at = new THREE.Vector3(label.x, (land.footing.surfaceAt(label.x, label.z) + LIFT) * stretch, label.z);
      const { x, y, z } = at.clone().sub(origin).project(camera);
      const centre = new THREE.Vector2(((1 + x) * width) / 2, ((1 - y) * height - size.y) / 2);
      const box = new THREE.Box2().setFromCenterAndSize(centre, size);
      const isShown =
        !(farthest && away(label) >= farthest) &&
        Math.abs(z) < 1 &&
        sheet.containsBox(box) &&
        !taken.some((other) => other.intersectsBox(box)) &&
        !land.hit(new THREE.Ray(eye).lookAt(at), at.distanceTo(eye), stretch);
      if (isShown) taken.push(box);
      element.style.visibility = isShown ? "" : "hidden";
      if (isShown) element.style.translate = `${box.min.x + 4}px ${box.min.y}px`;
    }
  }
}
