// Decodes photos for skerry/app/picture/photo.py, in sRGB at 8 bits a channel.
// No pixels are scaled here: each browser has its own way, and most skip pixels.

const bitmaps = new Map();
let opened = 0;

const SVG_SIDE = 1024; // pixels along the longer side, whatever size the file states

function loaded(blob) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("the file is not a picture"));
    image.src = URL.createObjectURL(blob);
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** A file's width and height. Loading an image reads its header and does not decode the pixels. */
export async function measure(file) {
  const image = await loaded(new Blob([file]));
  return [image.naturalWidth, image.naturalHeight];
}

/** An SVG as a PNG file. It is drawn as an image, so it runs no script and fetches nothing. */
export async function drawSvg(file) {
  const type = "image/svg+xml";
  // An SVG that was copied out of a web page names no namespace.
  const text = new TextDecoder().decode(file).trim().replace(/<svg(?![^>]*\sxmlns\s*=)(?=[\s>])/, '<svg xmlns="http://www.w3.org/2000/svg"');
  const parsed = new DOMParser().parseFromString(text, type);
  if (parsed.querySelector("parsererror")) throw new Error("the file is not well formed");
  const svg = parsed.documentElement;
  const box = viewBoxOf(svg);
  const scale = SVG_SIDE / Math.max(box[2], box[3]);
  const [width, height] = box.slice(2).map((side) => Math.max(1, Math.round(side * scale)));
  for (const [name, value] of Object.entries({ viewBox: box.join(" "), width, height })) svg.setAttribute(name, value);
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(await loaded(new Blob([new XMLSerializer().serializeToString(svg)], { type })), 0, 0, width, height);
  return (await context.canvas.convertToBlob()).arrayBuffer();
}

/** What an SVG shows, as [x, y, width, height]: its own view box, or its size, or else its shapes. */
function viewBoxOf(svg) {
  const box = svg.viewBox.baseVal;
  if (box?.width && box.height) return [box.x, box.y, box.width, box.height];
  const isStated = ({ baseVal }) => baseVal.unitType !== SVGLength.SVG_LENGTHTYPE_PERCENTAGE && baseVal.value > 0;
  if ([svg.width, svg.height].every(isStated)) return [0, 0, svg.width.baseVal.value, svg.height.baseVal.value];
  return boundsOf(svg);
}

/** Shapes have bounds only in a page. This one's sandbox runs no script, and its policy fetches nothing. */
function boundsOf(svg) {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-same-origin";
  document.body.append(frame);
  try {
    const inner = frame.contentDocument;
    inner.head.append(Object.assign(inner.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: "default-src 'none'" }));
    const { x, y, width, height } = inner.body.appendChild(inner.importNode(svg, true)).getBBox();
    const margin = Math.max(width, height, 1) / 8;
    return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
  } finally {
    frame.remove();
  }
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
