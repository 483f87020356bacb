"""The manual, site/docs/*.md, as pages of the site."""

import re
from html import escape
from itertools import pairwise
from string import Template
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from skerry.bundle.folders import SOURCES, Files, read_files

_MARKDOWN = MarkdownIt().enable("table")
_LONE_PICTURE = re.compile(r'<p>(<img [^>]*alt="([^"]*)" />)</p>')
# A screen reader has already read the caption, as the picture's own text.
_CAPTIONED = r'<figure>\1<figcaption aria-hidden="true">\2</figcaption></figure>'


def manual_files() -> Files:
    files = read_files(SOURCES / "docs")
    sources = [name for name in files if name.endswith(".md")]
    pages = {_as_html(name): parse(files.pop(name).decode()) for name in sources}
    titles = {name: escape(_title(tokens)) for name, tokens in pages.items()}
    groups = {"": ["index.html"], **_groups(pages["index.html"])}

    template = Template((SOURCES / "manual" / "page.html").read_text(encoding="utf-8"))
    for name, tokens in pages.items():
        contents = "".join(_menu(heading, group, titles, name) for heading, group in groups.items())
        body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
        body = _LONE_PICTURE.sub(_CAPTIONED, body)
        files[name] = template.substitute(title=titles[name], contents=contents, body=body).encode()
    files["manual.css"] = (SOURCES / "manual" / "manual.css").read_bytes()
    return {f"docs/{name}": content for name, content in files.items()}


def parse(markdown: str) -> list[Token]:
    """A page's tokens, with GitHub's anchors on its headings and its links pointed at the HTML."""
    tokens = _MARKDOWN.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = tokens[index + 1].content.lower()
            token.attrs["id"] = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        for child in token.children or []:
            if child.type == "link_open":
                child.attrs["href"] = _as_html(str(child.attrs["href"]))
    return tokens


def _as_html(href: str) -> str:
    url = urlsplit(href)
    if url.scheme or not url.path.endswith(".md"):
        return href
    return url._replace(path=url.path.removesuffix(".md") + ".html").geturl()


def _groups(index: list[Token]) -> dict[str, list[str]]:
    """The pages that the first page links to under each of its third-level headings."""
    groups: dict[str, list[str]] = {}
    group: list[str] = []
    for before, token in pairwise(index):
        if before.type == "heading_open":
            group = groups.setdefault(token.content, []) if before.tag == "h3" else []
        children = token.children or []
        group += [str(child.attrs["href"]) for child in children if child.type == "link_open"]
    return groups


def _menu(heading: str, pages: list[str], titles: dict[str, str], current: str) -> str:
    items = "".join(
        f'<li><a href="{page}"{" aria-current=page" * (page == current)}>{titles[page]}</a></li>'
        for page in pages
    )
    return f"<h2>{escape(heading)}</h2>" * bool(heading) + f"<ul>{items}</ul>"


def _title(tokens: list[Token]) -> str:
    return next((token.content for token in tokens if token.type == "inline"), "Untitled")
