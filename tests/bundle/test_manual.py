import posixpath
import re
from urllib.parse import urlsplit

from skerry.bundle.manual import manual_files, parse


def test_headings_get_githubs_anchors_and_only_our_links_change():
    heading, *_, links, _ = parse("## The `blur`, in 3D\n[a](a.md#b) [b](https://example.org/b.md)")
    assert heading.attrs["id"] == "the-blur-in-3d"
    targets = [child.attrs["href"] for child in links.children if child.type == "link_open"]
    assert targets == ["a.html#b", "https://example.org/b.md"]


def test_every_link_and_picture_of_the_manual_leads_somewhere():
    files, broken = manual_files(), []
    outside = {".", "licences.txt", "boot/icon.svg"}
    for name in (name for name in files if name.endswith(".html")):
        for target in re.findall(r'<\w+ [^>]*?(?:href|src)="([^"]*)"', files[name].decode()):
            url = urlsplit(target)
            path = posixpath.normpath(f"docs/{url.path}") if url.path else name
            if url.scheme or path in outside:
                continue
            if path not in files or (
                url.fragment and f'id="{url.fragment}"'.encode() not in files[path]
            ):
                broken.append(f"{name}: {target}")
    assert not broken


def test_the_menu_has_every_page_once_under_its_readers_and_marks_the_open_one():
    files = manual_files()
    menu = files["docs/atlas.html"].decode().partition("<nav")[2]
    listed = [f"docs/{name}" for name in re.findall(r'href="([\w-]+\.html)"', menu)]
    assert sorted(listed) == sorted(name for name in files if name.endswith(".html"))
    groups = dict(re.findall(r"<h2>For (.*?)</h2><ul>(.*?)</ul>", menu))
    assert list(groups) == ["makers", "game masters", "teachers", "developers"]
    assert '"atlas.html" aria-current=page>The atlas<' in groups["game masters"]
    assert menu.count("aria-current") == 1


def test_every_picture_shows_its_text_as_a_caption():
    pages = b"".join(page for name, page in manual_files().items() if name.endswith(".html"))
    texts = re.findall(rb'<img [^>]*alt="([^"]*)"', pages)
    assert texts and texts == re.findall(rb"<figcaption[^>]*>([^<]+)<", pages)
