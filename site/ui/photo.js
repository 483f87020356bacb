// Decodes photos for skerry/app/picture/source.py: upright, in sRGB, at 8 bits a channel.

/** A file's width and height. Loading an image reads its header and leaves the pixels packed. */
export function measure(file) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => reject(new Error("the file is not a picture"));
    image.src = URL.createObjectURL(new Blob([file]));
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** A file's RGBA pixels, scaled to a size. */
export async function decode(file, width, height) {
  const bitmap = await createImageBitmap(new Blob([file]));
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height).data;
}
