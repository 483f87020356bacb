// The page's end of the conversation with Python (skerry/app/boot/bridge.py).

/** The link that the worker is started with. The address bar may change while Python loads. */
export const startFragment = location.hash.slice(1);

let worker;
const early = [];

/** Called once a worker has built the page. What was sent before waits for it: the first may not start. */
export function connect(to) {
  worker = to;
  early.splice(0).forEach(send);
}

export function send(message) {
  if (worker) worker.postMessage(message);
  else early.push(message);
}

/** Run the handlers that Python gave to `bridge.on(name, ...)`. */
export function emit(name, ...args) {
  send({ kind: "event", name, args });
}

export function decode({ text, buffers }) {
  if (buffers.length === 0) return JSON.parse(text);
  return JSON.parse(text, (_, value) => (value?.$bytes === undefined ? value : buffers[value.$bytes]));
}

/** Carry out one `bridge.call` or `bridge.ask`. */
export async function serve(services, { name, args, id }) {
  try {
    if (!(name in services)) throw new Error(`services.js does not export ${name}`);
    const result = await services[name](...args);
    if (id !== undefined) send({ kind: "answer", id, result });
  } catch (error) {
    if (id === undefined) throw error;
    send({ kind: "answer", id, error: error?.message ?? String(error) });
  }
}

const waiting = [];

/** Resolves once Python has handled all that was sent so far, and the page all that it replied. */
export function roundTrip() {
  emit("bridge:ping");
  return new Promise((resolve) => waiting.push(resolve));
}

export function endRoundTrip() {
  waiting.shift()();
}
