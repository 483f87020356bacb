// A small map round the walker, turned so that ahead is up. Its rim is a compass.
import { draw, h } from "../kit.js";

const SIDE = 256; // pixels
const POINTS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
const WIDER_FOR_EACH_METRE_UP = 6;
const TOWN = { radius: 5, fill: "#f1ebdd", edge: "#0c1a24" };

export class Minimap {
  #canvas = h("canvas", { width: SIDE, height: SIDE });
  #rose = h("div", { class: "rose" }, ...[..."NESW"].map((letter, index) => h("b", { style: `--point: ${90 * index}deg` }, letter)));
  #pictures = new WeakMap();
  element = h("div", { class: "minimap", role: "img" }, this.#canvas, this.#rose, h("i"));

  draw({ shown, facts }, walker) {
    const pen = this.#canvas.getContext("2d");
    const scale = SIDE / (facts.chartWidth + WIDER_FOR_EACH_METRE_UP * walker.height);
    pen.resetTransform();
    pen.fillStyle = facts.chartSea;
    pen.fillRect(0, 0, SIDE, SIDE);
    pen.translate(SIDE / 2, SIDE / 2);
    pen.rotate(-walker.facing);
    const onMap = ({ x, z }) => [(x - walker.x) * scale, (z - walker.z) * scale];
    for (const patch of shown.filter(({ chart }) => chart).sort((one, other) => other.width - one.width)) {
      const [[x, y], side] = [onMap(patch), patch.width * scale + 1];
      if (Math.max(Math.abs(x), Math.abs(y)) < (side + SIDE) / 2) pen.drawImage(this.#pictureOf(patch), x - side / 2, y - side / 2, side, side);
    }
    Object.assign(pen, { fillStyle: TOWN.fill, strokeStyle: TOWN.edge, lineWidth: 2 });
    for (const town of shown.flatMap(({ markers }) => markers).filter(({ kind }) => kind === "town")) {
      pen.beginPath();
      pen.arc(...onMap(town), TOWN.radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    this.#rose.style.setProperty("--facing", `${walker.facing}rad`);
    this.element.ariaLabel = `Small map. You face ${POINTS.at(Math.round(walker.facing / (Math.PI / 4)) % 8)}.`;
  }

  #pictureOf(patch) {
    if (!this.#pictures.has(patch)) draw(this.#pictures.set(patch, h("canvas")).get(patch), patch.chart);
    return this.#pictures.get(patch);
  }
}
