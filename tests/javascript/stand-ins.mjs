// What the modules named in hooks.mjs export, recording what would go to Python.
export const python = {
  heard: [],
  steps: [], // the requests that said they make a step of the history
  waiting: [], // round trips, which end when a test lets Python catch up
};
export const busy = new Set();

export function request(model, message, makesStep) {
  python.heard.push(message);
  if (makesStep) python.steps.push(message);
}

export function busyUntil(promise) {
  busy.add(promise);
  promise.then(() => busy.delete(promise));
}

export const emit = (...event) => python.heard.push(event);
export const roundTrip = () => new Promise((resolve) => python.waiting.push(resolve));
export const startFragment = "start";
export const expectAnswer = () => {};
export const h = () => ({});
export const icon = () => ({});
