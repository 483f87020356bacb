"""Modules that the page starts without. They are fetched together when one is first imported."""

import gzip
import importlib
import sys
from collections.abc import Callable, Iterable

from skerry.errors import SkerryError


class DownloadError(SkerryError):
    """Part of the page did not arrive. No `ImportError`, which libraries take to be for good."""


class DeferredModules:
    """Stands first on `sys.meta_path`, to put the files in place for the usual finders.

    `fetch` returns None if the download fails. The next import tries again.
    """

    def __init__(
        self,
        names: Iterable[str],
        fetch: Callable[[], bytes | None],
        mount: Callable[[bytes], None],
    ) -> None:
        self._names, self._fetch, self._mount = set(names), fetch, mount

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._names:
            pack = self._fetch()
            if pack is None:
                raise DownloadError(
                    "This needs a download that did not arrive. "
                    "Check your connection and try again."
                )
            self._mount(gzip.decompress(pack))
            self._names.clear()
            importlib.invalidate_caches()

    def install(self) -> None:
        sys.meta_path.insert(0, self)
