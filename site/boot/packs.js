// Reads the packs that skerry/bundle/packs.py writes.

const LIBRARY = "/lib/python3.14";

export async function inflate(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Put a pack's files into Pyodide's file system, as views of the pack's own memory. */
export function mount(FS, pack) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  const folders = new Set();
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${LIBRARY}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, pack.subarray(offset, (offset += size)), { canOwn: true });
  }
}
