// Fetches the worker's large files side by side, and counts their bytes as they come.

export class DownloadError extends Error {}

/** A file that the host sent, but that does not inflate. */
export class DamagedError extends DownloadError {}

const address = (file) => new URL(`../${file.path}`, import.meta.url);

/** A promise of the inflated bytes of each of `files`. `report` hears the bytes done and due. */
export function download(files, report) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const decoder = loadDecoder();
  const fetchOne = async (file) => {
    const arriving = fetchChunks(file, (count) => report((done += count), total));
    return inflate(file, ...(await Promise.all([arriving, decoder])));
  };
  return Object.fromEntries(Object.entries(files).map(([role, file]) => [role, fetchOne(file)]));
}

async function loadDecoder() {
  const { ZSTDDecoder } = await import("../vendor/zstddec/zstddec.mjs").catch((error) => {
    throw new DownloadError(error.message);
  });
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return decoder;
}

async function fetchChunks(file, onChunk) {
  try {
    const response = await fetch(address(file));
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (next.value.length) chunks.push(next.value);
      onChunk(next.value.length);
    }
    return chunks;
  } catch (error) {
    throw new DownloadError(`${file.path}: ${error.message}`);
  }
}

/** In parts, as the decoder never gives back the memory that it has used. */
function inflate(file, chunks, decoder) {
  const [squeezed, whole] = [new Uint8Array(file.size), new Uint8Array(file.inflated)];
  const isWhole = fill(squeezed, chunks) && fill(whole, decoder.decodeStreaming([squeezed]));
  if (!isWhole) throw new DamagedError(`${file.path} is damaged`);
  return whole;
}

/** Whether the parts fill it exactly. Given damaged bytes, the decoder yields empty parts for ever. */
function fill(target, parts) {
  let at = 0;
  for (const part of parts) {
    if (part.length === 0) break;
    if (at + part.length > target.length) return false;
    target.set(part, at);
    at += part.length;
  }
  return at === target.length;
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
