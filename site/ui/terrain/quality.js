// How much is drawn. It steps down by itself while frames are slow.

/**
 * From the best. `pixels` is the most in a frame, and `shadows` the side of a shadow map. `grass` and `trees`
 * are the metres to which those are drawn. `close` scales the distance to which trees
 * have all their leaves. `tile` is the samples across a tile, and `sharp` scales the distance at which one splits.
 * Where `isSimple`, the ground has one material at a time.
 */
export const LEVELS = [
  { name: "Best", pixels: 4.2e6, shadows: 2048, grass: 35, trees: 6000, close: 1.2, tile: 129, sharp: 1, anisotropy: 8 },
  { name: "High", pixels: 2.1e6, shadows: 2048, grass: 28, trees: 3500, close: 0.8, tile: 129, sharp: 1, anisotropy: 4 },
  { name: "Medium", pixels: 1e6, shadows: 1024, grass: 20, trees: 2000, close: 0.5, tile: 129, sharp: 0.7, anisotropy: 2 },
  { name: "Low", pixels: 0.45e6, shadows: 1024, grass: 14, trees: 1100, close: 0.35, tile: 65, sharp: 1, anisotropy: 1 },
  { name: "Lowest", pixels: 0.2e6, shadows: 512, grass: 9, trees: 600, close: 0.2, tile: 65, sharp: 0.5, anisotropy: 1, isSimple: true },
];
const SLOW = 42; // milliseconds for a frame. A screen that saves power shows one every 33
const JUDGED = { frames: 3, milliseconds: 1200 }; // at least, so that one hitch counts for nothing

/** The level at which someone has asked this browser to stay, if any. */
export function heldLevel() {
  try {
    return localStorage.getItem("skerry:quality");
  } catch {
    return null; // storage is turned off
  }
}

/** Where the processor must draw, one frame at the best level would take many seconds. */
export function hasGpu() {
  const gl = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
  const name = gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(gl) && !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

export class Quality {
  #frames;
  #hasGpu;

  constructor(hasGpu) {
    this.#hasGpu = hasGpu;
    this.hold(null);
  }

  /** Whether there is time to move water and leaves while the walker rests. */
  get isLively() {
    return this.#hasGpu && this.index < LEVELS.length - 1;
  }

  /** Stay at the level of this name. With any other, start afresh to find one. */
  hold(name) {
    const index = LEVELS.findIndex((level) => level.name === name);
    this.isHeld = index >= 0;
    this.index = this.isHeld ? index : this.#hasGpu ? 0 : LEVELS.length - 1;
    this.#frames = [];
  }

  get level() {
    return LEVELS[this.index];
  }

  /** Take the time that a frame took, and say whether the level has changed. */
  note(milliseconds) {
    if (this.isHeld || this.index === LEVELS.length - 1) return false;
    const frames = this.#frames;
    frames.push(milliseconds);
    if (frames.length < JUDGED.frames || frames.reduce((sum, each) => sum + each) < JUDGED.milliseconds) return false;
    const median = frames.sort((one, other) => one - other)[(frames.length - 1) >> 1];
    this.#frames = [];
    if (median <= SLOW) return false;
    // Each level halves the work, or thereabouts.
    this.index = Math.min(this.index + Math.max(Math.floor(Math.log2(median / SLOW)), 1), LEVELS.length - 1);
    return true;
  }
}
