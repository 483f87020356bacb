import { startCopy } from "./clipboard.js";
import { icon } from "./icons.js";
import { copyable, applyStyles, follow, h, bindChildren, request, stylesheet } from "./kit.js";

const FRAME = await stylesheet("frame.css");
const [MIN_NOTICE_SECONDS, LETTERS_PER_SECOND] = [4, 15];

export function render({ model, view }) {
  applyStyles(view, FRAME);
  const panel = bindChildren(model, "panels", h("div", { id: "panel", role: "tabpanel", tabindex: -1 }));
  follow(model, "mode", () => {
    panel.setAttribute("aria-labelledby", model.mode);
    // What has the focus is about to be hidden with its tab.
    if (panel.matches(":focus-within")) panel.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  const onclick = () => {
    startCopy();
    request(model, ["copy"]);
  };
  const copy = h("button", { class: "button", type: "button", onclick });
  copy.append(icon("link"), "Copy link");
  const actions = h("div", { class: "actions" }, h("a", { href: "docs/", target: "_blank" }, "Manual"), copy);
  const header = h("header", {}, h("h1", {}, "skerry"), tabs(model), actions);
  return h("div", {}, header, h("main", {}, panel, notices(model)));
}

function tabs(model) {
  const buttons = model.modes.map((mode) => {
    const onclick = () => request(model, ["tab", mode], mode !== model.mode);
    const title = mode[0].toUpperCase() + mode.slice(1);
    return h("button", { id: mode, type: "button", role: "tab", "aria-controls": "panel", onclick }, title);
  });
  follow(model, "mode", () => {
    for (const button of buttons) {
      button.setAttribute("aria-selected", button.id === model.mode);
      button.tabIndex = button.id === model.mode ? 0 : -1;
    }
  });
  const onkeydown = (event) => {
    const here = buttons.indexOf(event.target);
    const there = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (there === undefined) return;
    event.preventDefault();
    const next = buttons.at(there % buttons.length);
    next.focus();
    next.click();
  };
  return h("div", { role: "tablist", "aria-label": "Tools", onkeydown }, ...buttons);
}

function notices(model) {
  const [alerts, statuses] = [h("div", { role: "alert" }), h("div", { role: "status" })];
  let timer;
  follow(model, "notice", () => {
    const [text, isError, code] = model.notice;
    const dismiss = () => model.send_msg(["dismiss", text]);
    clearTimeout(timer);
    alerts.replaceChildren();
    statuses.replaceChildren();
    if (!text) return;
    const close = h("button", { class: "button quiet", "aria-label": "Dismiss", onclick: dismiss }, icon("close"));
    const notice = h("div", { class: "notice" }, h("p", {}, text), close, code ? copyable(code) : "");
    (isError ? alerts : statuses).append(notice);
    if (!isError && !code) timer = setTimeout(dismiss, 1000 * Math.max(MIN_NOTICE_SECONDS, text.length / LETTERS_PER_SECOND));
  });
  return h("div", { class: "notices" }, alerts, statuses);
}
