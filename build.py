"""python build.py: write the static site to dist/site."""

from pathlib import Path

from skerry.bundle import build_site

build_site(Path(__file__).parent / "dist" / "site")
