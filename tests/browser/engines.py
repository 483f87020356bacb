"""The page in any of the three engines. The `engine` fixture gives one of these."""

from tests.browser.drivers import until

# Components live in shadow DOM, where no engine's own selectors reach in the same way.
FIND = """
const all = (root) => [...root.querySelectorAll("*")].flatMap(
  (each) => (each.shadowRoot ? [each, ...all(each.shadowRoot)] : [each]),
);
const shown = (selector) => all(document).filter(
  (each) => each.matches(selector) && each.checkVisibility() && each.getClientRects().length,
);
"""
SETTLE = """async () => {
  const { dataset } = document.documentElement;
  if (!dataset.state || dataset.state === "loading") return null;
  const screen = document.getElementById("loading");
  if (!screen.hidden) return screen.innerText;
  if (!window.pageErrors) {
    window.pageErrors = [];
    addEventListener("error", (event) => pageErrors.push(event.message));
    addEventListener("unhandledrejection", (event) => pageErrors.push(String(event.reason)));
  }
  await (await import(new URL("boot/bridge.js", location).href)).roundTrip();
  return dataset.state === "busy" ? null : dataset.state;
}"""


class EnginePage:
    """One tab of a fresh profile. Clicks and keys are the browser's own, so they are gestures."""

    def __init__(self, name, driver, downloads, site_url):
        self.name, self.site_url = name, site_url
        self._driver, self._downloads = driver, downloads
        self.screenshot = driver.screenshot

    def evaluate(self, function, argument=None):
        """Call a JavaScript function, plain or async, with a JSON value and for one."""
        return self._driver.evaluate(function, argument)

    def open(self, fragment="", site_url=None):
        """Load the site afresh at a link."""
        self._driver.goto("about:blank")
        self._driver.goto(f"{site_url or self.site_url}#{fragment.removeprefix('#')}")
        return self.wait()

    def go(self, fragment):
        """Follow a link in the running page."""
        self.evaluate("link => { location.hash = link; }", fragment)
        return self.wait()

    def travel(self, steps):
        """Back, if `steps` is negative, or Forward."""
        self.evaluate(
            """steps => new Promise((resolve) => {
                addEventListener("popstate", () => resolve(), { once: true });
                history.go(steps);
            })""",
            steps,
        )
        return self.wait()

    def wait(self, state="ready"):
        """Wait until Python has handled all input so far, and check the state that it ends in."""
        found = until(lambda: self.evaluate(SETTLE), "the page to settle")
        assert found == state, self.texts("[role=alert]")
        assert self.evaluate("() => pageErrors.splice(0)") == []
        return self

    @property
    def fingerprint(self):
        return self.evaluate("() => document.documentElement.dataset.fingerprint")

    @property
    def url(self):
        return self.evaluate("() => location.href")

    def texts(self, selector):
        """The text of each visible element that matches."""
        script = f"selector => {{ {FIND} return shown(selector).map((e) => e.textContent); }}"
        return self.evaluate(script, selector)

    def click(self, name, selector="button, summary, label"):
        """Click the first visible element that matches and has this name."""
        script = f"""([name, selector]) => {{ {FIND}
            const found = shown(selector).find((e) => (e.ariaLabel ?? e.textContent) === name);
            if (!found) return null;
            found.scrollIntoView({{ block: "center", behavior: "instant" }});
            const {{ x, y, width, height }} = found.getBoundingClientRect();
            return [Math.round(x + width / 2), Math.round(y + height / 2)];
        }}"""
        self._driver.click_at(*until(lambda: self.evaluate(script, [name, selector]), name))
        return self.wait()

    def download(self, button):
        """The file that a click on this button saves."""
        before = set(self._downloads.iterdir())
        self._driver.save_download(lambda: self.click(button))

        def finished():
            new = list(set(self._downloads.iterdir()) - before)
            partial = any(path.suffix in (".part", ".wkdownload") for path in new)
            return not partial and len(new) == 1 and new[0].stat().st_size and new[0]

        return until(finished, "the download")

    def clipboard(self):
        """What the paste key puts into a box."""
        self.evaluate("""() => {
            window.pasteBox = document.body.appendChild(document.createElement("textarea"));
            pasteBox.style = "position: fixed; top: 0; left: 0; z-index: 99";
            pasteBox.addEventListener("paste", (event) => event.stopPropagation());
        }""")
        self._driver.click_at(10, 10)
        self._driver.paste()
        text = until(lambda: self.evaluate("() => pasteBox.value"), "the paste")
        self.evaluate("() => pasteBox.remove()")
        return text
