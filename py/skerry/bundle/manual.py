"""The manual, site/docs/*.md, as pages of the site."""

import re
from html import escape
from string import Template
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from skerry.bundle.folders import SOURCES, Files, read_files

_MARKDOWN = MarkdownIt().enable("table")


def manual_files() -> Files:
    files = read_files(SOURCES / "docs")
    sources = [name for name in files if name.endswith(".md")]
    pages = {_as_html(name): parse(files.pop(name).decode()) for name in sources}
    # The contents follow the order in which the first page links to the others.
    linked = [href.partition("#")[0] for href in _links(pages.get("index.html", []))]
    order = [name for name in dict.fromkeys(["index.html", *linked, *pages]) if name in pages]
    titles = {name: escape(_title(pages[name])) for name in order}

    template = Template((SOURCES / "manual" / "page.html").read_text(encoding="utf-8"))
    for name, tokens in pages.items():
        contents = "".join(
            f'<li><a href="{page}"{" aria-current=page" * (page == name)}>{title}</a></li>'
            for page, title in titles.items()
        )
        body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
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


def _links(tokens: list[Token]) -> list[str]:
    children = [child for token in tokens for child in token.children or []]
    return [str(child.attrs["href"]) for child in children if child.type == "link_open"]


def _title(tokens: list[Token]) -> str:
    return next((token.content for token in tokens if token.type == "inline"), "Untitled")
