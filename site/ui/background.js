// The workers that do long work for skerry/app/boot/background.py: one for each job.
import { howPythonStarted } from "../boot/launch.js";

const IDLE_LIMIT = 30_000; // milliseconds. A worker is slow to start, and never gives memory back

const jobs = new Map();
let idle, idleTimer;

/** Resolves to the size of each part of the result. */
export function run(id, parts) {
  const worker = idle ?? new Worker(new URL("../boot/worker.js?background", import.meta.url), { type: "module" });
  const job = { worker };
  idle = undefined;
  clearTimeout(idleTimer);
  jobs.set(id, job);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.kind === "failed") reject(new Error(data.detail));
      if (data.kind === "result") resolve((job.result = data.parts).map((part) => part.byteLength));
    };
    worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
    worker.postMessage({ kind: "job", parts, ...howPythonStarted() }, parts);
  });
}

export function read(id, index, start, end) {
  return jobs.get(id).result[index].slice(start, end);
}

/** Forget a job, and stop it if it is still running. */
export function end(id) {
  const { worker, result } = jobs.get(id) ?? {};
  jobs.delete(id);
  if (!result || idle) return worker?.terminate();
  idle = worker;
  idleTimer = setTimeout(() => {
    worker.terminate();
    idle = undefined;
  }, IDLE_LIMIT);
}
