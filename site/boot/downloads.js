// Fetches the worker's large files side by side, and counts their bytes as they come.

export class DownloadError extends Error {}

/** A file that the host sent, but that does not inflate. */
export class DamagedError extends DownloadError {}

const address = (file) => new URL(`../${file.path}`, import.meta.url);

/** A promise of the inflated bytes of each of `files`. `report` hears the bytes done and due. */
export function download(files, report) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let done = 0;

  async function fetchOne(file) {
    let isDamaged = false;
    try {
      const response = await fetch(address(file));
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      const reader = response.body.getReader();
      isDamaged = true; // from here on, unless the line fails
      const counted = new ReadableStream({
        async pull(stream) {
          const { value } = await reader.read().catch((error) => {
            isDamaged = false;
            throw error;
          });
          if (!value) return stream.close();
          report((done += value.length), total);
          stream.enqueue(value);
        },
      });
      return new Uint8Array(await new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    } catch (error) {
      throw new (isDamaged ? DamagedError : DownloadError)(`${file.path}: ${error.message}`);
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
