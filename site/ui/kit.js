// What every component of skerry/app/kit shares.
import { reserveStep } from "./history.js";
import { expectAnswer, isBusy, whenAnswered } from "./status.js";

/** A stylesheet of site/ui, parsed once however many components use it. */
export async function stylesheet(name) {
  const response = await fetch(new URL(name, import.meta.url));
  return new CSSStyleSheet().replace(await response.text());
}

const KIT = await Promise.all(["kit.css", "layout.css"].map(stylesheet));

/** Give a component the kit's stylesheets, and let what it renders take part in its parent's layout. */
export function applyStyles(view, ...more) {
  view.shadow_el.adoptedStyleSheets = [...KIT, ...more];
  // These sheets outrank the rule with which Bokeh hides a component.
  const hide = () => (view.el.hidden = !view.model.visible);
  view.on_change(view.model.properties.visible, hide);
  hide();
}

/** An element. Attributes that begin with "on" are listeners, and strings among children are text. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children);
  return element;
}

/** Run `update` now, and whenever one of the named properties changes. */
export function follow(model, names, update) {
  model.on(names, update);
  update();
}

/**
 * Like `follow`, for an input's own value: the answer to one key press must not undo the next.
 * Returns a function that requests a new value. Only Python sets the property, since changes from
 * both ends can cross on the way and leave the two apart.
 */
export function followAnswer(model, name, update) {
  model.on(name, () => whenAnswered(update));
  update();
  return (value) => {
    request(model, value, model.makes_step);
    whenAnswered(update);
  };
}

/** Keep a box at `model.text`, except while it is being typed in. Returns what sends its text. */
export function followText(model, box) {
  let known = box.value;
  const requestValue = followAnswer(model, "text", () => {
    if (box.value !== known || known === model.text) return;
    box.value = model.text;
    known = box.value; // a box drops line breaks
  });
  const send = () => box.value === known || requestValue((known = box.value));
  box.addEventListener("change", send);
  follow(model, "refused", () => (box.ariaInvalid = model.refused));
  return send;
}

/**
 * Send Python a message. The page is busy until it has been dealt with.
 * `makesStep` says that it changes a setting, and so will be a step of the history.
 */
export function request(model, message, makesStep = false) {
  const mustWait = isBusy();
  model.send_msg(message);
  if (makesStep && mustWait) reserveStep();
  expectAnswer();
}

/** Scroll a component that should `reveal` itself into the window when it appears or changes. */
export function followReveal(model, view, element, ...names) {
  if (!model.reveal) return;
  const reveal = () => requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  const ifShowing = () => view.model.visible && element.hasChildNodes() && reveal();
  view.on_change(view.model.properties.visible, ifShowing);
  for (const name of names) model.on(name, ifShowing);
}

/** Keep a `Children` parameter in `parent`, without moving those that stay: they would lose focus. */
export function bindChildren(model, name, parent) {
  follow(model, name, () => {
    const children = model.get_child(name).filter(Boolean);
    for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
    children.forEach((child, index) => {
      if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    });
  });
  return parent;
}

/** Paint a canvas with grey, RGB or RGBA pixels from `packed` in skerry/app/kit/pictures.py. */
export function draw(canvas, [width, height, buffer]) {
  const source = new Uint8ClampedArray(buffer);
  const channels = source.length / (width * height);
  const image = channels === 4 ? new ImageData(source, width) : new ImageData(width, height);
  if (channels !== 4) {
    const { data } = image;
    const next = channels === 3 ? 1 : 0;
    for (let from = 0, to = 0; to < data.length; from += channels, to += 4) {
      data[to] = source[from];
      data[to + 1] = source[from + next];
      data[to + 2] = source[from + 2 * next];
      data[to + 3] = 255;
    }
  }
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** Text to be copied, with its button. Copying within the click itself works in every browser. */
export function copyable(text) {
  const code = h("pre", { tabindex: 0 }, text);
  const button = h("button", { class: "button quiet", type: "button" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  });
  return h("div", { class: "code" }, code, button);
}
