"""Assembles the static site: the page, Pyodide, Panel and skerry itself."""

from skerry.bundle.site import build_site, cached_site

__all__ = ["build_site", "cached_site"]
