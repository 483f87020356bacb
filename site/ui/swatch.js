export function render({ model }) {
  const canvas = document.createElement("canvas");
  const paint = () => {
    canvas.width = canvas.height = model.side;
    const pixels = new ImageData(new Uint8ClampedArray(model.pixels), model.side);
    canvas.getContext("2d").putImageData(pixels, 0, 0);
  };
  model.on("pixels", paint);
  canvas.addEventListener("click", (event) => model.send_msg({ x: event.offsetX, y: event.offsetY }));
  paint();
  return canvas;
}
