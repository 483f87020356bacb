// Module hooks: the scripts under test import stand-ins for those that need a browser or Python.
const REPLACED = ["./icons.js", "./kit.js", "./status.js", "../boot/bridge.js"];

export function resolve(specifier, context, next) {
  return next(REPLACED.includes(specifier) ? new URL("stand-ins.mjs", import.meta.url).href : specifier, context);
}
