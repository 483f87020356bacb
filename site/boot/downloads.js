// Fetches the worker's large files side by side, and counts their bytes as they come.

export class DownloadError extends Error {}

const address = (file) => new URL(`../${file.path}`, import.meta.url);

/** A promise of the inflated bytes of each of `files`. `report` hears the bytes done and due. */
export function download(files, report) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let done = 0;

  async function fetchOne(file) {
    const counter = new TransformStream({
      transform(chunk, stream) {
        report((done += chunk.length), total);
        stream.enqueue(chunk);
      },
    });
    try {
      const response = await fetch(address(file));
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(inflated).arrayBuffer());
    } catch (error) {
      throw new DownloadError(`${file.path}: ${error.message}`);
    }
  }
  return Object.fromEntries(Object.entries(files).map(([role, file]) => [role, fetchOne(file)]));
}

/** A file's bytes, still compressed, unless it does not arrive. Python's `import` cannot wait for a promise. */
export function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", address(file), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  // The login page of a public network also comes with status 200.
  return request.status === 200 && request.response.byteLength === file.size ? request.response : undefined;
}
