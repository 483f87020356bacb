// How much is drawn. It steps down by itself while frames are slow.

/**
 * From the best. `pixels` is the most in a frame, and `shadows` the side of a shadow map. `grass` and `trees` are
 * the metres to which those are drawn. `close` scales the distance to which trees have all their leaves, and `sharp`
 * that at which the ground splits into finer tiles. Where `isLively`, water and leaves move while the walker rests.
 */
export const LEVELS = [
  { pixels: 4.2e6, shadows: 2048, grass: 35, trees: 6000, close: 1.2, sharp: 1, anisotropy: 8, isLively: true },
  { pixels: 2.1e6, shadows: 2048, grass: 28, trees: 3500, close: 0.8, sharp: 1, anisotropy: 4, isLively: true },
  { pixels: 1.0e6, shadows: 1024, grass: 18, trees: 1800, close: 0.5, sharp: 0.7, anisotropy: 2, isLively: true },
  { pixels: 0.4e6, shadows: 1024, grass: 10, trees: 900, close: 0.3, sharp: 0.5, anisotropy: 1, isLively: true },
  { pixels: 0.15e6, shadows: 0, grass: 0, trees: 400, close: 0.15, sharp: 0.3, anisotropy: 1, isLively: false },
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
  #frames = [];

  /** `held` is the number of a level, as text. It then never changes, and nothing moves by itself. */
  constructor(held, hasGpu = true) {
    this.isHeld = /^\d$/.test(held) && Number(held) < LEVELS.length;
    this.index = this.isHeld ? Number(held) : hasGpu ? 0 : LEVELS.length - 1;
  }

  get level() {
    return LEVELS[this.index];
  }

  /** Take the time between two frames in a row, and say whether the level has changed. */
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
