// Decodes photos for skerry/app/picture/photo.py, in sRGB at 8 bits a channel.
// Nothing is scaled here: each browser has its own way, and most skip pixels.

const bitmaps = new Map();
let opened = 0;

/** A file's width and height. Loading an image reads its header and does not decode the pixels. */
export function measure(file) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => reject(new Error("the file is not a picture"));
    image.src = URL.createObjectURL(new Blob([file]));
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** Decode a file, and return the number by which to read its rows and close it. */
export async function open(file) {
  const bitmap = await createImageBitmap(new Blob([file]));
  bitmaps.set(++opened, bitmap);
  return opened;
}

/** The RGBA pixels of some rows. A whole photo can be more than a phone allows in one canvas. */
export function rows(number, top, count) {
  const bitmap = bitmaps.get(number);
  const context = new OffscreenCanvas(bitmap.width, count).getContext("2d", { willReadFrequently: true });
  context.drawImage(bitmap, 0, -top);
  return context.getImageData(0, 0, bitmap.width, count).data;
}

export function close(number) {
  bitmaps.get(number).close();
  bitmaps.delete(number);
}
