// Keeps the browser's history the same as Python's (skerry/app/history.py).
//
// Each entry carries its step's number and names its files. Python may be busy for seconds, so it hears
// how far the user went, in order with their other input, and its answers are written once it has caught up.
import { emit, roundTrip, startFragment } from "../boot/bridge.js";
import { busyUntil } from "./status.js";

const PATIENCE = 3000; // milliseconds; a browser ignores a move to an entry that it has dropped

const first = history.state?.step ?? 0; // Python's step 0; a reload may leave entries before it
const writes = [];
const unfilled = new Set(); // entries that the browser made before Python knew of them
let [here, hash, last, wanted] = [first, location.hash, Infinity, first];
let files = history.state?.files ?? "";
let unanswered = 0;
let isWriting = false;
let arrival;

write("replaceState", here, location.href);
if (hash.slice(1) !== startFragment) tellPython("travel", 0, hash.slice(1), files);

addEventListener("popstate", () => {
  const [from, before, step] = [here, hash, history.state?.step];
  hash = location.hash;
  if (step !== undefined) {
    [here, files] = [step, history.state.files ?? ""];
    if (step === arrival?.step) arrival.resolve();
    else if (step !== from) tellPython("travel", step - from, hash.slice(1), files);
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

/** Make `step` the current entry, with this link and these files. A new step ends the entries after it. */
export function showStep(step, link, named, title, isNew) {
  writes.push({ step: first + step, link, named, title, isNew });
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

async function carryOut({ step, link, named, title, isNew }) {
  wanted = step;
  if (isNew && !unfilled.delete(step)) {
    await goTo(step - 1);
    write("pushState", (last = step), link, named);
    unfilled.clear();
  } else {
    await goTo(step);
    if (link !== location.hash || named !== files) write("replaceState", step, link, named);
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

function write(method, step, link, named = files) {
  history[method]({ step, files: named }, "", link);
  [here, hash, files] = [step, location.hash, named];
}
