// Undo and Redo for the whole page, wherever the focus is. A text box keeps its own.
import { emit } from "../boot/bridge.js";
import { expectAnswer } from "./status.js";

export const isInTextBox = (event) => event.composedPath()[0].matches?.("input[type=text], textarea");

/** On a keyboard with another alphabet, shortcuts go by the key's place. */
const letterOf = ({ key = "", code = "" }) => (/^\p{ASCII}+$/u.test(key) ? key : code.replace("Key", "")).toLowerCase();

addEventListener("keydown", (event) => {
  const by = { z: event.shiftKey ? 1 : -1, y: 1 }[letterOf(event)];
  if (!by || !(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || isInTextBox(event)) return;
  event.preventDefault();
  emit("undo", by);
  expectAnswer();
});
