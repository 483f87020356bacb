import assert from "node:assert/strict";
import { test } from "node:test";
import { busy, fire, load, python, settle, wait } from "./page.mjs";

/** A tab's session history, as the HTML standard has it. */
class Tab {
  constructor(entries, index = entries.length - 1) {
    Object.assign(this, { entries, index });
  }
  get state() {
    return this.entries[this.index].state;
  }
  get hash() {
    return this.entries[this.index].hash;
  }
  get href() {
    return `https://example.org/${this.hash}`;
  }
  get links() {
    return this.entries.map(({ hash }) => hash);
  }
  replaceState(state, _, url) {
    this.entries[this.index] = { state, hash: new URL(url, this.href).hash };
  }
  pushState(state, _, url) {
    const entry = { state, hash: new URL(url, this.href).hash };
    this.entries.splice(++this.index, Infinity, entry);
  }
  go(by) {
    setImmediate(() => {
      if (!this.entries[this.index + by]) return;
      this.index += by;
      fire(null, "popstate");
    });
  }
  /** The user enters an address. */
  enter(hash) {
    this[hash === this.hash ? "replaceState" : "pushState"](null, "", hash);
    fire(null, "popstate");
  }
}

let loads = 0;

async function open(entries = [{ state: null, hash: "#start" }]) {
  const tab = new Tab(entries);
  Object.assign(globalThis, { history: tab, location: tab, document: {} });
  const { showStep, reserveStep } = await load(`history.js?${++loads}`); // afresh, as after a reload
  const show = (step, link, isNew = true, files = "") => showStep(step, link, files, `Title of ${link}`, isNew);
  return { tab, show, reserveStep };
}

/** Python answers every round trip, and the browser finishes every move. */
async function catchUp() {
  for (let turn = 0; turn < 20; turn++) {
    for (const answer of python.waiting.splice(0)) answer();
    await settle();
  }
}

test("each step is an entry with its title, and an amendment is none", async () => {
  const { tab, show } = await open();
  show(1, "#a");
  show(2, "#b");
  show(2, "#b-zoomed", false);
  await catchUp();
  assert.deepEqual([tab.links, document.title], [["#start", "#a", "#b-zoomed"], "Title of #b-zoomed"]);
  assert.deepEqual([python.heard, busy.size], [[], 0]);
});

test("Back tells Python how far it went and which files the entry had", async () => {
  const { tab, show } = await open();
  show(1, "#a", true, "hills");
  show(2, "#a");
  show(3, "#b");
  await catchUp();
  tab.go(-2);
  await catchUp();
  assert.deepEqual(python.heard, [["travel", -2, "a", "hills"]]);
});

test("a step that Python goes back to is not reported to it, and a new one ends those after", async () => {
  const { tab, show } = await open();
  show(1, "#a");
  show(2, "#b");
  show(0, "#start", false);
  await catchUp();
  assert.deepEqual([tab.index, tab.links.length], [0, 3]);
  show(1, "#c");
  await catchUp();
  assert.deepEqual([tab.links, python.heard], [["#start", "#c"], []]);
});

test("Back finds a change that busy Python has not yet made, and Forward brings it again", async () => {
  const { tab, show, reserveStep } = await open();
  reserveStep();
  tab.go(-1);
  await settle();
  assert.deepEqual(python.heard, [["travel", -1, "start", ""]]);
  show(1, "#a");
  show(0, "#start", false);
  await catchUp();
  assert.deepEqual([tab.links, tab.index], [["#start", "#a"], 0]);
});

test("after a refused change the page leaves the entry that it had reserved", async () => {
  const { tab, show, reserveStep } = await open();
  reserveStep();
  await catchUp();
  assert.equal(tab.index, 0);
  show(1, "#a");
  await catchUp();
  assert.deepEqual(tab.links, ["#start", "#a"]);
});

test("a typed link is one entry, and entering it again is none", async () => {
  const { tab, show } = await open();
  tab.enter("#typed");
  show(1, "#tidied");
  await catchUp();
  tab.enter("#tidied");
  await catchUp();
  assert.deepEqual([tab.links, tab.state.step], [["#start", "#tidied"], 1]);
  assert.deepEqual(python.heard, [["link", "typed"]]);
});

test("after a reload, Python's steps count from the entry that was loaded", async () => {
  const earlier = ["#old", "#start"].map((hash, index) => ({ hash, state: { step: 4 + index, files: "hills" } }));
  const { tab, show } = await open(earlier);
  assert.equal(tab.state.files, "hills");
  show(1, "#a");
  await catchUp();
  tab.go(-2);
  await catchUp();
  assert.deepEqual(python.heard, [["travel", -2, "old", "hills"]]);
});

test("a link that changed while Python was starting reaches it", async () => {
  await open([{ state: null, hash: "#later" }]);
  assert.deepEqual(python.heard, [["travel", 0, "later", ""]]);
});

test("a step whose entry the browser has dropped is shown in the present one", async () => {
  const { tab, show } = await open();
  show(1, "#a");
  await catchUp();
  tab.entries.shift();
  tab.index = 0;
  show(0, "#start", false);
  await catchUp();
  wait(60_000);
  await catchUp();
  assert.deepEqual([tab.links, tab.state.step, busy.size], [["#start"], 0, 0]);
});
