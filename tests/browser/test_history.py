"""Back and Forward: one step for each change, however busy Python is."""

import random

import pytest
from playwright.sync_api import expect

import skerry

pytestmark = pytest.mark.browser

SMALL = "preset=classic&seed=arran&size=32"
# Python is kept busy until the test has done all that it wants to do meanwhile.
STALL = """
from js import XMLHttpRequest
from skerry.app.boot import bridge

def stall():
    request = XMLHttpRequest.new()
    request.open("GET", "stall", False)
    request.send()

bridge._handlers["stall"] = [stall]
"""
MOVE = """by => new Promise(resolve => {
    addEventListener("popstate", resolve, {once: true});
    history.go(by);
})"""


class Busy:
    def __init__(self, app):
        self.app, self.routes = app, []

    def __enter__(self):
        self.app.python(STALL)
        self.app.context.route("**/stall", lambda route: self.routes.append(route))
        self.app.page.evaluate("import('./boot/bridge.js').then(bridge => bridge.emit('stall'))")
        while not self.routes:
            self.app.page.wait_for_timeout(20)

    def __exit__(self, *_):
        self.routes[0].fulfill(body="")
        self.app.context.unroute("**/stall")


def type_into(app, label, text):
    box = app.page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")


def move(app, by):
    app.page.evaluate(MOVE, by)


def seed(app):
    recipe = app.linked()
    assert app.fingerprint == skerry.generate(recipe).fingerprint
    expect(app.page.get_by_role("textbox", name="Seed")).to_have_value(recipe.seed)
    assert recipe.seed in app.page.title()
    return recipe.seed


def test_back_and_forward_retrace_the_changes(app):
    app.go(SMALL)
    for name in ("bute", "coll"):
        type_into(app, "Seed", name)
        app.wait()
    for by, expected in [(-1, "bute"), (-1, "arran"), (1, "bute")]:
        move(app, by)
        assert seed(app) == expected


def test_changes_that_python_has_yet_to_hear_of_are_a_step_each(app):
    app.go(SMALL)
    with Busy(app):
        for name in ("Sea level", "Light", "Sea level"):
            app.page.get_by_role("slider", name=name).press("ArrowRight")
        move(app, -1)
    for by, expected in [(0, (0.26, 320)), (1, (0.27, 320)), (-2, (0.26, 315)), (-1, (0.25, 315))]:
        if by:
            move(app, by)
        assert (app.linked().sea_level, app.linked().light) == expected


def test_back_stays_on_the_page_while_its_first_changes_wait_and_steps_outlive_a_reload(visit):
    fresh = visit(SMALL)
    with Busy(fresh):
        for name in ("bute", "coll", "eigg"):
            type_into(fresh, "Seed", name)
        move(fresh, -1)
        move(fresh, -1)
    assert seed(fresh) == "bute"
    fresh.page.reload()
    for by, expected in [(2, "eigg"), (-1, "coll"), (-2, "arran")]:
        fresh.wait()
        move(fresh, by)
        assert seed(fresh) == expected


def test_a_refused_value_is_no_step(app):
    app.go(SMALL)
    with Busy(app):
        type_into(app, "Seed", "bute")
        type_into(app, "Sea level", "high")
        type_into(app, "Seed", "coll")
    assert seed(app) == "coll"
    for by, expected in [(1, "coll"), (-1, "bute"), (-1, "arran")]:
        app.page.evaluate("by => history.go(by)", by)
        app.page.wait_for_timeout(300)
        assert seed(app) == expected


def test_a_pasted_link_comes_after_a_change_that_python_has_yet_to_hear_of(app):
    pasted = "preset=ridge&seed=pasted&size=32"
    dice = app.go(SMALL).page.get_by_role("button", name="New seed")
    dice.evaluate("(dice, link) => { dice.click(); location.hash = link; }", pasted)
    assert seed(app) == "pasted" and app.page.url.endswith(f"#{pasted}")
    move(app, -1)
    assert seed(app) not in ("arran", "pasted")
    move(app, -1)
    assert seed(app) == "arran"


@pytest.mark.parametrize("trial", range(3))
def test_any_input_while_busy_ends_as_if_python_had_kept_up(app, trial):
    dice = random.Random(trial)
    app.go(SMALL.replace("arran", "before")).go(SMALL)
    steps, position = ["arran"], 0
    with Busy(app):
        for number in range(10):
            ways = [by for by in (-2, -1, 1) if 0 <= position + by < len(steps)]
            action = dice.choice(["type", "type", "paste", *ways])
            if action in ways:
                move(app, action)
                position += action
                continue
            position += 1
            steps[position:] = [f"isle{number}"]
            if action == "type":
                type_into(app, "Seed", steps[-1])
            else:
                app.page.evaluate("link => location.hash = link", SMALL.replace("arran", steps[-1]))
    assert seed(app) == steps[position]
    for there, expected in enumerate(steps):
        if there != position:
            move(app, there - position)
        position = there
        assert seed(app) == expected


def test_a_link_pasted_while_the_page_loads_is_the_one_opened(visit):
    visitor, held = visit(None), []
    visitor.context.route("**/ui/history.js", lambda route: held.append(route))
    visitor.open(SMALL, state=None)
    while not held:
        visitor.page.wait_for_timeout(20)
    visitor.page.evaluate("location.hash = 'preset=ridge&seed=late&size=32'")
    held[0].continue_()
    assert seed(visitor) == "late"
