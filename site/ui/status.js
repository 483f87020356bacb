// Keeps `data-state` and `data-fingerprint` on the <html> element.
import { roundTrip } from "../boot/bridge.js";

const { dataset } = document.documentElement;
const loadingScreen = document.getElementById("loading");
let reported = "busy";
let unanswered = false;
let settling = false;
const postponed = new Set();
const awaited = [];

export function setStatus(status, fingerprint) {
  reported = status;
  if (fingerprint) dataset.fingerprint = fingerprint;
  settle();
}

/** Say "busy" from the moment of a request, although Python may receive it later. */
export function expectAnswer() {
  unanswered = true;
  settle();
}

/** Say "busy" until a promise has settled. */
export function busyUntil(promise) {
  awaited.push(promise.catch(reportError));
  settle();
}

export const isBusy = () => dataset.state === "busy";

/** Run `update` once Python has answered every request. */
export function whenAnswered(update) {
  if (settling) postponed.add(update);
  else update();
}

/** Stay busy until Python has handled every request, and the components that it sent are drawn. */
async function settle() {
  if (settling || !loadingScreen.hidden) return; // until the page is up, or once it has died
  settling = true;
  dataset.state = "busy";
  const [root] = Bokeh.index.roots;
  let drawn;
  while (unanswered || awaited.length || drawn !== root.ready) {
    const asked = unanswered;
    unanswered = false;
    if (asked) await roundTrip();
    await Promise.allSettled([(drawn = root.ready), ...awaited.splice(0)]);
  }
  settling = false;
  for (const update of postponed) update();
  postponed.clear();
  if (loadingScreen.hidden) dataset.state = reported;
}
