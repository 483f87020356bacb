"""Starts Chromium, Firefox or WebKit, and gives each the same few commands.

Each is a browser that Debian ships, driven by its makers' own protocol. A driver keeps its files in
`folder`, and saves downloads to `folder / "downloads"`. Firefox and WebKit send their background
requests to a loopback port where nothing listens.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

WIDTH, HEIGHT = 1280, 800
PATIENCE = 180  # seconds: a cold start on a busy machine
CONTROL = "\ue009"  # the key, as WebDriver names it

# Runs an async function, for WebDriver's `execute_async_script`. The page's own `eval` makes it
# import the page's modules, where Firefox would give it copies.
CALL = """
const [source, argument, done] = arguments;
(async () => window.eval(`(${source})`)(argument))().then(
  (value) => done({ value: value ?? null }),
  (error) => done({ error: String(error) }),
);
"""


def until(condition, what):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return value


def _value_of(answer):
    assert "error" not in answer, answer["error"]
    return answer["value"]


def _closed_port(stack):
    """A loopback port that is ours for the length of `stack`, and refuses every connection."""
    holder = stack.enter_context(socket.socket())
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def _start(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


class Chromium:
    def __init__(self, stack: ExitStack, folder: Path, browser):
        context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT})
        # As every page has in the whole browser, but not in its shell. It still takes a gesture.
        context.grant_permissions(["clipboard-write"])
        stack.callback(context.close)
        self._page, self._folder = context.new_page(), folder
        self.goto, self.evaluate = self._page.goto, self._page.evaluate
        self.click_at = self._page.mouse.click

    def paste(self):
        self._page.keyboard.press("ControlOrMeta+v")

    def save_download(self, click):
        with self._page.expect_download(timeout=PATIENCE * 1000) as download:
            click()
        download.value.save_as(self._folder / "downloads" / download.value.suggested_filename)

    def screenshot(self, path):
        self._page.screenshot(path=path)


class Firefox:
    packages = "firefox-esr"

    @staticmethod
    def program():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self, stack: ExitStack, folder: Path):
        from marionette_driver.marionette import Marionette
        from mozprofile import Profile

        nowhere = _closed_port(stack)
        preferences = {
            "marionette.port": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": str(folder / "downloads"),
            "browser.download.alwaysOpenPanel": False,
            "network.proxy.type": 1,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": nowhere for scheme in ("http", "ssl")},
        }
        profile = folder / "profile"
        Profile(str(profile), preferences=preferences, restore=False)
        options = ["--headless", "--marionette", "--no-remote", "--profile", profile]
        environment = os.environ | {"HOME": str(folder)}
        _start(stack, self.program(), *options, env=environment, stdout=subprocess.DEVNULL)
        announced = profile / "MarionetteActivePort"
        port = until(lambda: announced.exists() and announced.read_text(), "Firefox")
        self._session = Marionette(port=int(port))
        self._session.start_session()
        stack.callback(self._session.delete_session)
        self._session.timeout.script = PATIENCE
        self._session.set_window_rect(width=WIDTH, height=HEIGHT + 85)
        self.goto = self._session.navigate
        self.goto("about:blank")  # the start page forbids `eval`

    def evaluate(self, function, argument=None):
        run = self._session.execute_async_script
        return _value_of(run(CALL, [function, argument], sandbox=None))

    def click_at(self, x, y):
        mouse = self._session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    def paste(self):
        keys = self._session.actions.sequence("key", "keyboard")
        modifier = "\ue03d" if self._session.session["platformName"] == "mac" else CONTROL
        keys.key_down(modifier).send_keys("v").key_up(modifier).perform()

    def save_download(self, click):
        click()

    def screenshot(self, path):
        Path(path).write_bytes(self._session.screenshot(format="binary", full=False))


class WebKit:
    """WebKitGTK's MiniBrowser, on a virtual screen of its own."""

    packages = "webkit2gtk-driver xvfb"

    @staticmethod
    def program():
        if all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))):
            return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
        return None

    def __init__(self, stack: ExitStack, folder: Path):
        from selenium import webdriver

        size = f"{WIDTH}x{HEIGHT + 50}x24"
        screen = _start(
            stack, "Xvfb", "-displayfd", "1", "-screen", "0", size, stdout=subprocess.PIPE
        )
        (folder / "user-dirs.dirs").write_text('XDG_DOWNLOAD_DIR="$HOME/downloads"\n')
        self._environment = os.environ | {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(self.program())
        proxy = f"--proxy=http://127.0.0.1:{_closed_port(stack)}"
        for argument in ("--automation", proxy, "--ignore-host=127.0.0.1"):
            options.add_argument(argument)
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=self._environment)
        self._session = stack.enter_context(webdriver.WebKitGTK(options=options, service=service))
        self._session.set_script_timeout(PATIENCE)
        self._session.set_window_size(WIDTH, HEIGHT + 50)
        self.goto = self._session.get

    def evaluate(self, function, argument=None):
        return _value_of(self._session.execute_async_script(CALL, function, argument))

    def click_at(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self._session, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def paste(self):
        from selenium.webdriver import ActionChains

        ActionChains(self._session).key_down(CONTROL).send_keys("v").key_up(CONTROL).perform()

    def save_download(self, click):
        click()

    def screenshot(self, path):
        from PIL import ImageGrab  # WebDriver's own screenshot hangs without compositing

        ImageGrab.grab(xdisplay=self._environment["DISPLAY"]).save(path)
