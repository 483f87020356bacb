// The page's twin of the worker's Bokeh document (skerry/app/boot/document.py).
import { send } from "./bridge.js";

// Models that the page does not use (see skerry/bundle/bokehjs.py), for whoever adds one.
const OTHER_MODELS = ["bokeh/rest.js", "bokeh/bokeh-widgets.min.js", "panel/panel.min.js"];

let otherModels;

function loadScript(name) {
  return new Promise((onload, reject) => {
    const src = `vendor/${name}`;
    const onerror = () => reject(new Error(`${src} did not arrive`));
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload, onerror }));
  });
}

export function loadBokeh() {
  // Panel loads components through es-module-shims unless this exists. The browser's import will do.
  globalThis.importShim = Object.assign((url) => import(url), { addImportMap() {} });
  return loadScript("bokeh/page.js");
}

/** Until `connect`, it keeps its changes from Python: the one that it is a twin of may never start. */
export function openDocument(element) {
  const twin = new (Bokeh.require("document").Document)();
  const { Deserializer } = Bokeh.require("core/serialization/deserializer");
  let unsent = [];
  let views;
  twin.on_change((event) => {
    if (!event.sync) return; // it came from Python
    // Python skips a change that a later one with the same key has overtaken.
    const key = event.kind === "ModelChanged" ? `${event.model.id}.${event.attr}` : undefined;
    const message = { kind: "event", name: "bokeh:patch", args: [twin.create_json_patch([event])], key };
    if (unsent) unsent.push(message);
    else send(message);
  }, false);

  return {
    async apply({ models, definitions, events }) {
      if (!models.every((name) => twin.resolver.get(name))) await (otherModels ??= Promise.all(OTHER_MODELS.map(loadScript)));
      new Deserializer(twin.resolver).decode(definitions);
      twin.apply_json_patch({ events });
      twin._new_models.clear(); // or Bokeh would send Python's own models back to it
    },
    /** Resolves once all that has been applied is drawn. */
    async show() {
      views ??= await Bokeh.embed.add_document_standalone(twin, element);
      await Promise.all(views.roots.map((view) => view.ready));
    },
    connect() {
      unsent.forEach(send);
      unsent = undefined;
    },
    close() {
      twin.clear();
      Bokeh.documents.length = 0;
    },
  };
}
