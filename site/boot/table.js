// Gives Emscripten's table of functions the same layout in every engine, as the snapshot needs.
//
// Emscripten finds an exported function's slot by identity, and adds a slot if it finds none. In
// WebKit a table's entry is not the same object as the export, so about a thousand slots are added
// and the snapshot's pointers into numpy miss.

/** From now on, put each new instance's exported functions into their own slots. */
export function alignFunctionTable() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (source, imports) => {
    const result = await instantiate(source, imports);
    const { exports } = result.instance ?? result;
    const table = exports.__indirect_function_table ?? imports?.env?.__indirect_function_table;
    if (table) replaceWithExports(table, Number(imports.env.__table_base ?? 0), exports);
    return result;
  };
}

function replaceWithExports(table, firstSlot, exports) {
  // The standard names a WebAssembly function after its index in its module.
  const functions = Object.values(exports).filter((value) => typeof value === "function");
  const byIndex = new Map(functions.map((exported) => [exported.name, exported]));
  for (let slot = firstSlot; slot < table.length; slot++) {
    const entry = table.get(slot);
    const exported = byIndex.get(entry?.name);
    if (exported && exported !== entry) table.set(slot, exported);
  }
}
