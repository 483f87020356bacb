// Fetches the worker's large files side by side, and counts and inflates their bytes as they come.

export class DownloadError extends Error {}

/** A file that the host sent, but that does not inflate. */
export class DamagedError extends DownloadError {}

const MOST_STALLS = 2; // a sound chunk may begin, and end, in the middle of a block

const address = (file) => new URL(`../${file.path}`, import.meta.url);

/** A promise of the inflated bytes of each of `files`. `report` hears the bytes done and due. */
export function download(files, report) {
  const total = Object.values(files).reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const decoder = loadDecoder();
  const fetchOne = (file) => inflate(file, chunksOf(file, (count) => report((done += count), total)), decoder);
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

/** Sends the request at once, and yields the answer's bytes. */
function chunksOf(file, onChunk) {
  const answer = fetch(address(file));
  answer.catch(() => {}); // reported below, when the first chunk is asked for
  return (async function* () {
    try {
      const response = await answer;
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      const reader = response.body.getReader();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        onChunk(next.value.length);
        if (next.value.length) yield next.value;
      }
    } catch (error) {
      throw new DownloadError(`${file.path}: ${error.message}`);
    }
  })();
}

async function inflate(file, chunks, decoder) {
  const whole = new Uint8Array(file.inflated);
  const waiting = [];
  let [filled, stalls] = [0, 0];
  function* input() {
    while (waiting.length) {
      stalls = 0;
      yield waiting.shift();
    }
  }
  const parts = (await decoder).decodeStreaming(input());

  /** Whether there is more to come. Given damaged bytes, the decoder yields empty parts for ever. */
  function step() {
    try {
      const { done, value } = parts.next();
      if (done ? filled < whole.length : !value.length && ++stalls > MOST_STALLS) throw new Error();
      if (done) return false;
      whole.set(value, filled);
      filled += value.length;
      return true;
    } catch {
      throw new DamagedError(`${file.path} is damaged`);
    }
  }

  // The decoder cannot wait for input, so it runs only while there is a chunk that it has not begun.
  for await (const chunk of chunks) {
    waiting.push(chunk);
    while (waiting.length) step();
  }
  while (step());
  return whole;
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
