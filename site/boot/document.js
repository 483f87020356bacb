// The page's twin of the worker's Bokeh document (skerry/app/boot/document.py).
import { send } from "./bridge.js";

const SCRIPTS = ["bokeh/bokeh.min.js", "bokeh/bokeh-widgets.min.js", "panel/panel.min.js"];

function loadScript(name) {
  return new Promise((onload, reject) => {
    const src = `vendor/${name}`;
    const onerror = () => reject(new Error(`${src} did not arrive`));
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload, onerror }));
  });
}

export async function openDocument() {
  // Panel loads components through es-module-shims unless this exists. The browser's import will do.
  globalThis.importShim = Object.assign((url) => import(url), { addImportMap() {} });
  await Promise.all(SCRIPTS.map(loadScript));

  const twin = new (Bokeh.require("document").Document)();
  const { Deserializer } = Bokeh.require("core/serialization/deserializer");
  twin.on_change((event) => {
    if (!event.sync) return; // it came from Python
    // Python skips a change that a later one with the same key has overtaken.
    const key = event.kind === "ModelChanged" ? `${event.model.id}.${event.attr}` : undefined;
    send({ kind: "event", name: "bokeh:patch", args: [twin.create_json_patch([event])], key });
  }, false);

  return {
    apply({ definitions, events }) {
      new Deserializer(twin.resolver).decode(definitions);
      twin.apply_json_patch({ events });
      twin._new_models.clear(); // or Bokeh would send Python's own models back to it
    },
    async show(element) {
      const views = await Bokeh.embed.add_document_standalone(twin, element);
      await Promise.all(views.roots.map((view) => view.ready));
    },
  };
}
