// The bytes of the files that the steps of history name, by digest: see skerry/app/files.py.
//
// IndexedDB carries them over a reload. It may be full or switched off, so this visit's are in
// memory too. Python asks the user again for a file that neither has.
import { busyUntil } from "./status.js";

const MOST_BYTES = 400e6; // a heightmap, two pictures and a mask of ordinary sizes, many times over
const MOST_FILES = 500;
const MOST_AGE = 7 * 24 * 3600e3; // milliseconds since a file was last used

const inMemory = new Map(); // the longest unused comes first

export function keepFile(digest, data) {
  inMemory.delete(digest);
  inMemory.set(digest, new Blob([data]));
  const sizes = [...inMemory].map(([key, { size }]) => ({ digest: key, size }));
  for (const old of surplus(sizes)) inMemory.delete(old.digest);
  busyUntil(
    inDatabase((bytes, uses) => {
      bytes.put(data, digest);
      uses.put({ digest, size: data.byteLength, time: Date.now() });
      return tidy(bytes, uses);
    }),
  );
}

export async function keptFile(digest) {
  const data = await (inMemory.get(digest)?.arrayBuffer() ?? inDatabase((bytes) => bytes.get(digest)));
  if (data) keepFile(digest, data);
  return data ?? null;
}

/** The oldest files, without which the rest are within the limits. */
function surplus(oldestFirst) {
  let total = 0;
  return oldestFirst.toReversed().filter(({ size }, newer) => (total += size) > MOST_BYTES || newer >= MOST_FILES);
}

function tidy(bytes, uses) {
  const request = uses.getAll();
  request.onsuccess = () => {
    const all = request.result.sort((one, other) => one.time - other.time);
    for (const { digest } of [...surplus(all), ...all.filter(({ time }) => time < Date.now() - MOST_AGE)]) {
      bytes.delete(digest);
      uses.delete(digest);
    }
  };
  return request;
}

/** Resolves to the result of the request that `work` returns, or to nothing if the browser refuses. */
function inDatabase(work) {
  const stores = ["bytes", "uses"];
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("skerry files");
    opening.onerror = reject;
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("bytes");
      opening.result.createObjectStore("uses", { keyPath: "digest" });
    };
    opening.onsuccess = () => resolve(opening.result);
  })
    .then((database) => {
      const transaction = database.transaction(stores, "readwrite");
      const request = work(...stores.map((name) => transaction.objectStore(name)));
      database.close(); // once the transaction has ended
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      });
    })
    .catch(() => undefined);
}

inDatabase(tidy);
