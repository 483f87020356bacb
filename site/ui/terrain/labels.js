// The names of places, over the canvas. One gives way to a greater, and to a hill in front of it.
import * as THREE from "three";
import { h } from "../kit.js";

const KINDS = ["town", "marker", "peak", "lake", "lighthouse", "tower", "ruin", "stones"]; // the greatest first
const LIFT = 14; // metres above its place

export class Labels {
  element = h("div", { class: "places", "aria-hidden": "true" });
  #markers;
  #named = [];

  show(markers) {
    if (markers === this.#markers) return;
    this.#markers = markers;
    this.#named = KINDS.flatMap((kind) => markers.filter((marker) => marker.kind === kind && marker.name));
    this.element.replaceChildren(...this.#named.map(({ kind, name }) => h("span", { class: kind }, name)));
  }

  place(camera, land) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const labels = [...this.element.children];
    const sizes = labels.map((label) => new THREE.Vector2(label.offsetWidth + 8, label.offsetHeight));
    const sheet = new THREE.Box2(new THREE.Vector2(), new THREE.Vector2(width, height));
    const taken = [];
    this.#named.forEach((marker, index) => {
      const at = land.placeOf(marker);
      at.y += LIFT * land.metre;
      const { x, y, z } = at.clone().project(camera);
      const centre = new THREE.Vector2(((1 + x) * width) / 2, ((1 - y) * height - sizes[index].y) / 2);
      const box = new THREE.Box2().setFromCenterAndSize(centre, sizes[index]);
      const sight = new THREE.Ray(camera.position.clone()).lookAt(at);
      const isShown =
        Math.abs(z) < 1 &&
        sheet.containsBox(box) &&
        !taken.some((other) => other.intersectsBox(box)) &&
        !land.hit(sight, at.distanceTo(camera.position));
      if (isShown) taken.push(box);
      labels[index].style.visibility = isShown ? "" : "hidden";
      labels[index].style.translate = `${box.min.x + 4}px ${box.min.y}px`;
    });
  }
}
