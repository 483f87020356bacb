"""Modules that the page starts without. They are fetched together when one is first imported."""

import gzip
import importlib
import sys
from collections.abc import Callable, Iterable


class SpareModules:
    """Stands first on `sys.meta_path`, to put the files in place for the usual finders."""

    def __init__(
        self, names: Iterable[str], fetch: Callable[[], bytes], mount: Callable[[bytes], None]
    ) -> None:
        self._names, self._fetch, self._mount = set(names), fetch, mount

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._names:
            self._mount(gzip.decompress(self._fetch()))
            self._names.clear()
            importlib.invalidate_caches()

    def install(self) -> None:
        sys.meta_path.insert(0, self)
