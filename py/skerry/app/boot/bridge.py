"""Messages between Python, in the worker, and the page's main thread.

Arguments are JSON values with binary data anywhere inside them. `bytes`, `bytearray`,
`memoryview` and numpy arrays arrive as an `ArrayBuffer`; an `ArrayBuffer` or a typed array
arrives as `bytes`.
"""

import asyncio
import inspect
import itertools
import json
import traceback
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from skerry.errors import SkerryError

Handler = Callable[..., object]
Message = tuple[str, list[bytes]]  # JSON, and the binary data that it refers to
Post = Callable[[str, list[bytes]], None]
Pause = Callable[[], Awaitable[object]]


class BrowserError(SkerryError):
    """A function of services.js threw."""


async def _next_turn() -> None:
    await asyncio.sleep(0)


_let_messages_in: Pause = _next_turn
_post: Post = lambda text, buffers: None  # noqa: E731 - outside a browser nobody listens
_handlers: defaultdict[str, list[Handler]] = defaultdict(list)
_inbox: deque[dict[str, Any]] = deque()
_questions: dict[int, asyncio.Future[Any]] = {}
_question_ids = itertools.count()
_tasks: set[asyncio.Future[Any]] = set()
_events_handled = 0


def call(name: str, *arguments: object) -> None:
    """Call a function that site/ui/services.js exports, without waiting for it."""
    send("call", name=name, args=arguments)


async def ask(name: str, *arguments: object) -> Any:
    """Call a function that site/ui/services.js exports, and return its (awaited) result."""
    question = next(_question_ids)
    answer = _questions[question] = asyncio.get_running_loop().create_future()
    try:
        send("call", name=name, args=arguments, id=question)
        return await answer
    finally:
        del _questions[question]


def on(event: str, handler: Handler) -> None:
    """Run `handler`, plain or async, with the arguments of each `emit(event, ...)` in the page."""
    _handlers[event].append(handler)


async def catch_up() -> None:
    """Handle what the user did while Python was busy. Await it between slow steps."""
    await _let_messages_in()
    _drain()


def events_handled() -> int:
    return _events_handled


def connect(post: Post, let_messages_in: Pause = _next_turn) -> None:
    global _post, _let_messages_in
    _post, _let_messages_in = post, let_messages_in


@contextmanager
def holding(kind: str) -> Iterator[list[Message]]:
    """Send nothing meanwhile, and keep the messages of one kind for `resend`."""
    global _post
    post, held = _post, list[Message]()

    def hold(text: str, buffers: list[bytes]) -> None:
        if json.loads(text)["kind"] == kind:
            held.append((text, buffers))

    _post = hold
    try:
        yield held
    finally:
        _post = post


def resend(messages: Iterable[Message]) -> None:
    for message in messages:
        _post(*message)


def send(kind: str, **fields: object) -> None:
    buffers: list[bytes] = []

    def set_aside(binary: Any) -> object:
        if getattr(binary, "ndim", 1) == 0:  # a numpy scalar
            return binary.item()
        buffers.append(binary if isinstance(binary, bytes) else memoryview(binary).tobytes())
        return {"$bytes": len(buffers) - 1}

    _post(json.dumps({"kind": kind, **fields}, default=set_aside, allow_nan=False), buffers)


def receive(text: str, buffers: list[bytes]) -> None:
    """Queue a message from the page, behind which others may be waiting."""
    message = json.loads(text, object_hook=lambda o: buffers[o["$bytes"]] if "$bytes" in o else o)
    _drop_overtaken(message.get("key"))
    _inbox.append(message)
    asyncio.get_running_loop().call_soon(_drain)


def _drop_overtaken(key: Hashable) -> None:
    """A property's newest value replaces its queued one, unless some event came between."""
    if key is None:
        return
    for queued in reversed(_inbox):
        if queued.get("key") is None:
            return
        if queued["key"] == key:
            _inbox.remove(queued)
            return


def _drain() -> None:
    global _events_handled
    while _inbox:
        message = _inbox.popleft()
        if message["kind"] == "answer":
            _settle(message)
        else:
            _events_handled += 1
            for handler in _handlers[message["name"]]:
                _run(handler, message["args"])


def _settle(message: dict[str, Any]) -> None:
    answer = _questions.get(message["id"])
    if answer is None or answer.done():  # whoever asked was cancelled
        return
    if "error" in message:
        answer.set_exception(BrowserError(message["error"]))
    else:
        answer.set_result(message.get("result"))


def _run(handler: Handler, arguments: list[Any]) -> None:
    try:
        result = handler(*arguments)
    except SkerryError as error:  # such as a download that failed
        for tell in _handlers["problem"]:
            tell(str(error))
        return
    except Exception:
        traceback.print_exc()  # one faulty handler must not strand the messages behind it
        return
    if inspect.isawaitable(result):
        task = asyncio.ensure_future(result)
        _tasks.add(task)
        task.add_done_callback(_tasks.discard)
