import { icon } from "./icons.js";
import { copyable, dress, follow, h, hold, request, stylesheet } from "./kit.js";

const FRAME = await stylesheet("frame.css");
const NEWS_SECONDS = 4;

export function render({ model, view }) {
  dress(view, FRAME);
  const panel = hold(model, "panels", h("div", { id: "panel", role: "tabpanel" }));
  follow(model, "mode", () => {
    panel.setAttribute("aria-labelledby", model.mode);
    scrollTo(0, 0);
  });
  const copy = h("button", { class: "button", type: "button", onclick: () => request(model, ["copy"]) });
  copy.append(icon("link"), "Copy link");
  const actions = h("div", { class: "actions" }, h("a", { href: "docs/", target: "_blank" }, "Manual"), copy);
  const header = h("header", {}, h("h1", {}, "skerry"), tabs(model), actions);
  return h("div", {}, header, h("main", {}, panel, notices(model)));
}

function tabs(model) {
  const buttons = model.modes.map((mode) => {
    const onclick = () => request(model, ["tab", mode]);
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
  const [alerts, news] = [h("div", { role: "alert" }), h("div", { role: "status" })];
  let timer;
  follow(model, "notice", () => {
    const [text, isError, code] = model.notice;
    const dismiss = () => model.send_msg(["dismiss", text]);
    clearTimeout(timer);
    alerts.replaceChildren();
    news.replaceChildren();
    if (!text) return;
    const close = h("button", { class: "button quiet", "aria-label": "Dismiss", onclick: dismiss }, icon("close"));
    const notice = h("div", { class: "notice" }, h("p", {}, text), close, code ? copyable(code) : "");
    (isError ? alerts : news).append(notice);
    if (!isError && !code) timer = setTimeout(dismiss, NEWS_SECONDS * 1000);
  });
  return h("div", { class: "notices" }, alerts, news);
}
