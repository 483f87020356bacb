// The workers that do long work for skerry/app/boot/background.py.
import { howPythonStarted } from "../boot/launch.js";

// All in milliseconds. A worker is slow to start, cannot be interrupted, and never gives memory back.
const GRACE = 2500; // for which a job that nobody wants may run on, so that its worker can stay
const IDLE_LIMIT = 300_000;
const LONG_JOB = 5000; // it leaves its worker large, and so that is kept for less time
const IDLE_LIMIT_WHEN_LARGE = 30_000;

const jobs = new Map(); // by id
const waiting = new Set();
const helpers = new Set();

class Helper {
  state = "waking"; // or "idle", "working" or "abandoned"
  #worker = new Worker(new URL("../boot/worker.js?background", import.meta.url), { type: "module" });
  #job;
  #began;
  #isLarge = false;
  #timer;

  constructor() {
    helpers.add(this);
    this.#worker.onmessage = ({ data }) => {
      if (data.kind === "failed") this.#fail(data.detail);
      if (data.kind === "result") this.#finish(data.parts);
    };
    this.#worker.onerror = (event) => (event.preventDefault(), this.#fail(event.message));
    this.#post([]);
  }

  take(job) {
    clearTimeout(this.#timer);
    [this.state, this.#job, this.#began, job.helper] = ["working", job, performance.now(), this];
    this.#post(job.parts);
  }

  abandon() {
    [this.state, this.#job] = ["abandoned", undefined];
    this.#endAfter(this.#began + GRACE - performance.now());
  }

  #post(parts) {
    this.#worker.postMessage({ kind: "job", parts, ...howPythonStarted() }, parts);
  }

  #finish(parts) {
    if (this.#job) {
      Object.assign(this.#job, { parts, helper: undefined }).resolve(parts.map((part) => part.byteLength));
    }
    this.#isLarge ||= performance.now() - this.#began > LONG_JOB;
    const spare = helperThatIs("idle");
    [this.state, this.#job] = ["idle", undefined];
    this.#endAfter(this.#isLarge ? IDLE_LIMIT_WHEN_LARGE : IDLE_LIMIT);
    if (spare) (this.#isLarge ? this : spare).#end();
    handOut();
  }

  /** Python does the work itself. It is not given another worker that would fail alike. */
  #fail(detail) {
    for (const job of this.state === "waking" ? waiting : [this.#job]) giveUp(job, detail);
    this.#end();
  }

  #endAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#end(), delay);
  }

  #end() {
    clearTimeout(this.#timer);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    helpers.delete(this);
    handOut();
  }
}

const helperThatIs = (state) => [...helpers].find((helper) => helper.state === state);

function handOut() {
  for (const job of waiting) {
    const helper = helperThatIs("idle");
    if (!helper) return void (helperThatIs("waking") ?? helperThatIs("abandoned") ?? new Helper());
    waiting.delete(job);
    helper.take(job);
  }
}

function giveUp(job, detail) {
  if (!job) return;
  waiting.delete(job);
  job.helper = undefined;
  job.reject(new Error(detail));
}

export function wake() {
  if (!helpers.size) new Helper();
}

/** Make room for a job's parts, which `write` then fills. */
export function begin(id, sizes) {
  jobs.set(id, { parts: sizes.map((size) => new ArrayBuffer(size)) });
}

export function write(id, slices) {
  for (const [index, start, bytes] of slices) new Uint8Array(jobs.get(id).parts[index]).set(new Uint8Array(bytes), start);
}

/** Resolves to the size of each part of the result. It waits only `patience` seconds for a worker to wake. */
export function run(id, patience) {
  const job = jobs.get(id);
  return new Promise((resolve, reject) => {
    waiting.add(Object.assign(job, { resolve, reject }));
    handOut();
    if (patience === null || !helperThatIs("waking")) return;
    setTimeout(() => waiting.has(job) && giveUp(job, "No worker is awake."), 1000 * patience);
  });
}

export function read(id, slices) {
  return slices.map(([index, start, end]) => jobs.get(id).parts[index].slice(start, end));
}

/** Forget a job, and stop it if it is still running. */
export function end(id) {
  const job = jobs.get(id);
  jobs.delete(id);
  waiting.delete(job);
  job?.helper?.abandon();
}
