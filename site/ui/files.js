// Files that the user picks or drops.
import { emit } from "../boot/bridge.js";
import { expectAnswer } from "./status.js";

const MAX_MEGABYTES = 150;

/** Pass a file's name and bytes to `deliver`, or tell the user why not. */
export async function readFile(file, deliver) {
  if (!file) return;
  const megabytes = Math.ceil(file.size / 1e6);
  if (megabytes > MAX_MEGABYTES) {
    emit("problem", `${file.name} has ${megabytes} MB; the page takes files of up to ${MAX_MEGABYTES} MB`);
  } else {
    await file.arrayBuffer().then(
      (data) => deliver(file.name, data),
      () => emit("problem", `${file.name} cannot be read; choose a file, not a folder`),
    );
  }
  expectAnswer();
}
