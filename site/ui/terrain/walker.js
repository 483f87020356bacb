// Someone on foot or in flight. Lengths are metres, and angles radians. `y` is the height of the feet.

const EYE = 1.7;
const PACE = { walk: 3.5, run: 12 }; // metres a second: brisker than life, as an island is kilometres across
const FLIGHT = { slowest: 20, perMetreUp: 0.6, boost: 4, takeOff: 60, climb: 60, lowest: 2, highest: 5000 };
const TURN = 1.6; // radians a second
const STEEPEST_TILT = 1.48;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Walker {
  x = 0;
  y = 0;
  z = 0;
  facing = 0; // clockwise from north
  tilt = 0;
  isFlying = false;
  bounds = []; // west, north and side of the square that it stays in, if there is one
  #footing;
  #arrival; // the height over the ground that was asked for, kept while the ground sharpens and until a move
  #toClimb = 0;

  constructor(footing) {
    this.#footing = footing;
  }

  get eye() {
    return { x: this.x, y: this.y + EYE, z: this.z };
  }

  /** Over the ground or the water, and 0 on foot. */
  get height() {
    if (!this.isFlying) return 0;
    return clamp(this.y - this.#footing.surfaceAt(this.x, this.z), FLIGHT.lowest, FLIGHT.highest);
  }

  get isTakingOff() {
    return this.#toClimb > 0;
  }

  standAt({ x, z, facing, tilt, height }) {
    Object.assign(this, { x, z, facing, tilt, isFlying: height > 0 });
    [this.#arrival, this.#toClimb] = [{ x, z, height }, 0];
    this.settle();
  }

  /** Stand on the ground as it now is, and in no wall. */
  settle() {
    const [arrival, footing] = [this.#arrival, this.#footing];
    if (arrival) [this.x, this.z] = [arrival.x, arrival.z];
    this.#keepWithinBounds();
    if (!this.isFlying) Object.assign(this, footing.freePlace(this.x, this.z, arrival ? Infinity : this.y));
    else this.y = footing.surfaceAt(this.x, this.z) + (arrival?.height ?? this.height);
  }

  fly(isFlying) {
    this.standAt({ ...this, height: isFlying ? FLIGHT.lowest : 0 });
    this.#toClimb = isFlying ? FLIGHT.takeOff : 0;
  }

  look(right, up) {
    this.facing += right;
    this.tilt = clamp(this.tilt + up, -STEEPEST_TILT, STEEPEST_TILT);
  }

  /** `ahead`, `right`, `up`, `turn` and `tilt` run from -1 to 1, and `hurry` from 0 to 1. */
  advance({ ahead = 0, right = 0, up = 0, turn = 0, tilt = 0, hurry = 0 }, seconds) {
    this.look(turn * TURN * seconds, (tilt * TURN * seconds) / 2);
    if (!(ahead || right || (this.isFlying && up) || this.isTakingOff)) return;
    this.#arrival = undefined;
    const speed = this.isFlying
      ? (FLIGHT.slowest + FLIGHT.perMetreUp * this.height) * (1 + (FLIGHT.boost - 1) * hurry)
      : PACE.walk + (PACE.run - PACE.walk) * hurry;
    const stride = (speed * seconds) / Math.max(Math.hypot(ahead, right), 1);
    const forward = ahead * (this.isFlying ? Math.cos(this.tilt) : 1);
    const [sin, cos] = [Math.sin(this.facing), Math.cos(this.facing)];
    const [east, south] = [(forward * sin + right * cos) * stride, (right * sin - forward * cos) * stride];
    if (this.isFlying) {
      const climbed = Math.min(this.#toClimb, FLIGHT.climb * seconds);
      this.#toClimb -= climbed;
      const rise = (ahead * Math.sin(this.tilt) + up) * stride + climbed;
      Object.assign(this, { x: this.x + east, y: this.y + rise, z: this.z + south });
    } else {
      Object.assign(this, this.#footing.walk(this, east, south));
    }
    this.settle();
  }

  #keepWithinBounds() {
    const [west, north, side] = this.bounds;
    if (side) [this.x, this.z] = [clamp(this.x, west, west + side), clamp(this.z, north, north + side)];
  }
}
