// Keeps `data-state` and `data-fingerprint` on the <html> element.
import { roundTrip } from "../boot/bridge.js";

const { dataset } = document.documentElement;
let reported = "busy";
let unanswered = false;
let waiting = false;

export function setStatus(status, fingerprint) {
  reported = status;
  if (fingerprint) dataset.fingerprint = fingerprint;
  dataset.state = waiting ? "busy" : reported;
}

/** Say "busy" from the moment of a request, although Python may not hear of it for a while. */
export async function expectAnswer() {
  unanswered = true;
  if (waiting) return;
  waiting = true;
  dataset.state = "busy";
  while (unanswered) {
    unanswered = false;
    await roundTrip();
  }
  waiting = false;
  dataset.state = reported;
}
