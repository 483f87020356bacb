// Keeps the browser's history the same as Python's (skerry/app/history.py).
//
// Each entry carries its step's number. Python may be busy for seconds, so it hears how far the user
// went, in order with their other input, and its answers are written once it has caught up.
import { emit, roundTrip, startFragment } from "../boot/bridge.js";
import { busyUntil } from "./status.js";

const PATIENCE = 3000; // milliseconds; a browser ignores a move to an entry that it has dropped

const first = history.state?.step ?? 0; // Python's step 0; a reload may leave entries before it
const writes = [];
const unfilled = new Set(); // entries that the browser made before Python knew of them
let [here, hash, last, wanted] = [first, location.hash, Infinity, first];
let unanswered = 0;
let isWriting = false;
let arrival;

write("replaceState", here, location.href);
if (hash.slice(1) !== startFragment) tellPython("travel", 0, hash.slice(1));

addEventListener("popstate", () => {
  const [from, before, step] = [here, hash, history.state?.step];
  hash = location.hash;
  if (step !== undefined) {
    here = step;
    if (step === arrival?.step) arrival.resolve();
    else if (step !== from) tellPython("travel", step - from, hash.slice(1));
  } else if (hash === before) {
    write("replaceState", here, location.href); // Enter in the address bar wipes the number
  } else {
    write("replaceState", (last = here + 1), location.href);
    unfilled.add(here);
    tellPython("link", hash.slice(1));
  }
});

/** Give the change just requested its entry now, so that Back finds it while Python is busy. */
export function reserveStep() {
  if (isWriting) return;
  write("pushState", (last = here + 1), location.href);
  unfilled.add(here);
  holdWrites();
}

/** Make `step` the current entry, with this link. A new step ends the entries after it. */
export function showStep(step, link, title, isNew) {
  writes.push({ step: first + step, link, title, isNew });
  busyUntil(catchUp());
}

function tellPython(...event) {
  emit(...event);
  holdWrites();
}

function holdWrites() {
  unanswered++;
  const answered = roundTrip().then(() => unanswered--);
  busyUntil(answered.then(catchUp));
}

async function catchUp() {
  if (isWriting) return;
  isWriting = true;
  try {
    while (!unanswered && (writes.length || here !== wanted)) {
      await (writes.length ? carryOut(writes.shift()) : goTo(wanted)); // past a refused change's entry
    }
    if (!unanswered) unfilled.clear();
  } finally {
    isWriting = false;
  }
}

async function carryOut({ step, link, title, isNew }) {
  wanted = step;
  if (isNew && !unfilled.delete(step)) {
    await goTo(step - 1);
    write("pushState", (last = step), link);
    unfilled.clear();
  } else {
    await goTo(step);
    if (link !== location.hash) write("replaceState", step, link);
  }
  document.title = title;
}

async function goTo(step) {
  const nearest = Math.min(step, last);
  if (nearest !== here) {
    await new Promise((resolve) => {
      arrival = { step: nearest, resolve };
      setTimeout(resolve, PATIENCE);
      history.go(nearest - here);
    });
    arrival = undefined;
    if (nearest !== here) write("replaceState", nearest, location.href);
  }
  while (here < step) write("pushState", (last = here + 1), location.href);
}

function write(method, step, link) {
  history[method]({ step }, "", link);
  [here, hash] = [step, location.hash];
}
