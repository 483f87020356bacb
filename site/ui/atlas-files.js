// The browser draws the atlas as a PNG, and prints its pages. See skerry/app/atlas_files.py.
import { h } from "./kit.js";

const parsed = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

export async function pngOf(data, width, height) {
  // Firefox draws no SVG that lacks a size.
  const sized = new TextDecoder().decode(data).replace("<svg ", `<svg width="${width}" height="${height}" preserveAspectRatio="none" `);
  const image = h("img", { src: URL.createObjectURL(new Blob([sized], { type: "image/svg+xml" })) });
  const canvas = h("canvas", { width, height });
  try {
    await image.decode();
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    return await (await new Promise((resolve) => canvas.toBlob(resolve))).arrayBuffer();
  } finally {
    URL.revokeObjectURL(image.src);
    canvas.width = 0; // frees its pixels at once
  }
}

// The pages stand in for the whole document in print, as phones cannot print a frame.
export function printPages(name, svg, { paper: [width, height], printed, atlas, pages: layout }) {
  const rules = `
    @page { size: ${width}mm ${height}mm; margin: 0 }
    #printed-atlas { display: none }
    @media print {
      html, body { display: block !important; height: auto !important; margin: 0 !important;
        padding: 0 !important; overflow: visible !important; background: none !important }
      body > * { display: none !important }
      #printed-atlas { display: block !important }
    }`;
  document.getElementById("printed-atlas")?.remove();
  const pages = h("div", { id: "printed-atlas" }, h("style", {}, rules));
  const [left, top, right, bottom] = printed;
  const laid = (element, x, y, across, down) => {
    element.style.cssText = `position: absolute; overflow: hidden; left: ${x}mm; top: ${y}mm; width: ${across}mm; height: ${down}mm`;
    return element;
  };
  const sheets = layout.map((page) => {
    const shown = laid(parsed(svg), page.left - left, page.top - top, ...atlas);
    const marks = page.marks && laid(parsed(page.marks), 0, 0, width, height);
    // A hair less than the paper, or rounding would add blank pages.
    const style = `position: relative; contain: strict; width: ${width}mm; height: ${height - 0.5}mm`;
    return h("div", { style }, laid(h("div", {}, shown), left, top, right - left, bottom - top), marks);
  });
  pages.attachShadow({ mode: "open" }).append(...sheets);
  document.body.append(pages);
  // A phone says "afterprint" before it has printed, so they stay until the page is next used.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => pages.remove(), { once: true, capture: true });
  setTimeout(() => {
    const { title } = document;
    document.title = name; // which names the PDF
    print();
    document.title = title;
  });
}
