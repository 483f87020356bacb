"""The link and fingerprint that exports are stamped with, read back from any file that has them."""

import io
import json
import plistlib
import re
import struct
import zipfile
import zlib
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from skerry.errors import LinkError
from skerry.files import exr, png
from skerry.files.names import companion
from skerry.recipe import SETTINGS, link

MAX_BYTES = 20_000_000  # of text, or of a file in a zip: the largest Tiled map has about 7 MB

_NAME = "|".join(["v", "check", *SETTINGS]).replace("_", "[_-]")
_LINK = re.compile(rf'#(?:{_NAME})=[^"<\r\n]*', re.IGNORECASE)
_BARE_LINK = re.compile(rf"\s*(?:{_NAME})=.*\s*", re.IGNORECASE)
_FINGERPRINT = re.compile(r"fingerprint[\"':][^#]{0,60}?\b([0-9a-f]{16})\b", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r'\n[\s>]*\n|["<]')
_SVG_METADATA = re.compile(r"<metadata\b[^>]{0,200}>([^<]*)")
_PDF_DESCRIPTION = re.compile(rb"<dc:description>(?:\s*<[^>]{0,200}>){2}([^<]*)")
_STAMPED = (".txt", ".png", ".tmj", ".glb", ".geojson", ".svg", ".pdf", ".md")
_ENGINES = {".raw": "unity", ".r16": "godot"}


class Stamp(NamedTuple):
    link: str
    fingerprint: str = ""  # older files have none


def stamp_in(data: bytes, name: str) -> Stamp:
    """The stamp in an export, a zip of one, a shortcut or any text. The content decides which."""
    if data.startswith(png.SIGNATURE):
        return Stamp(*png.link_and_fingerprint(data, name))
    try:
        stamp = _in_zip(data) if data.startswith(b"PK\3\4") else _in_text(_text_of(data), name)
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError) as error:
        raise LinkError(f"{name} is damaged or cut short; save it again") from error
    if stamp:
        return stamp
    if instructions := instructions_for(name):
        raise LinkError(f"{name} holds only heights; its link is in {instructions}, so use that")
    if PurePath(name).suffix.lower() == ".npy":
        raise LinkError(f"{name} holds only heights; use its link, or a PNG of the same world")
    raise LinkError(
        f"{name} carries no skerry link; use a .png, .glb, .tmj, .txt or .zip that skerry exported"
    )


def instructions_for(name: str) -> str | None:
    """The name of the text file that lies beside raw heights and holds their stamp."""
    engine = _ENGINES.get(PurePath(name).suffix.lower())
    heights = re.sub(rf"-{engine}-surface(?=\.\w+$)", "", name)  # whose water this may be
    return engine and companion(heights, f"{engine}.txt")


def _in_zip(data: bytes) -> Stamp | None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.file_size)[:32]:
            is_export = member.filename.endswith(_STAMPED)
            if is_export and member.file_size <= MAX_BYTES:
                # zipfile raises RuntimeError for a password, or a compression that it lacks.
                with suppress(LinkError, RuntimeError):
                    if not (content := archive.read(member)).startswith(b"PK"):
                        return stamp_in(content, member.filename)
    return None


def _text_of(data: bytes) -> str:
    if data.startswith(b"glTF"):
        (length,) = struct.unpack_from("<I", data, 12)
        data = data[20 : 20 + length].partition(b'"nodes":')[0]  # a place's name is any text
    elif data.startswith(exr.SIGNATURE):
        data = exr.comments_in(data)
    elif data.startswith(b"%PDF") and (description := _PDF_DESCRIPTION.search(data)):
        return description[1].decode(errors="replace").replace("&amp;", "&")
    elif data.startswith(b"bplist"):  # a shortcut from Safari
        return json.dumps(plistlib.loads(data), default=str, ensure_ascii=False)
    text = data[:MAX_BYTES].decode(json.detect_encoding(data), errors="replace")
    if "<svg" in text[:2000] and (metadata := _SVG_METADATA.search(text)):
        return metadata[1].replace("&amp;", "&")  # alone, as a place may be named like a link
    return "" if "\0" in text else text.replace("\\/", "/")  # as Tiled saves a slash


def _in_text(text: str, name: str) -> Stamp | None:
    found = {match[0].strip(): match for match in _LINK.finditer(text)}
    # A seed or a file's name can look like a typed link, so those that skerry wrote come first.
    checked = {line: match for line, match in found.items() if line.startswith("#v=1&check=")}
    if len(found := checked or found) > 1:
        raise LinkError(f"{name} holds {len(found)} links; use one of them by itself")
    if found:
        address = _whole_link(text, *found.values())
    elif _BARE_LINK.fullmatch(text):
        address = text.strip()
    else:
        return None
    if "\ufffd" in address:
        raise LinkError(f"the link in {name} is not in UTF-8; save the file as that")
    fingerprint = _FINGERPRINT.search(text)
    return Stamp(address, fingerprint[1] if fingerprint else "")


def _whole_link(text: str, match: re.Match[str]) -> str:
    """The link with what wraps it on its line, or with the lines that mail has broken it into."""
    before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
    opener = re.search(r"""[<(\['`](?=[^\s"<>(\['`]*$)""", before[-2000:])
    line = (opener[0] if opener else "") + match[0].strip()
    paragraph = _PARAGRAPH_END.split(text[match.start() :], maxsplit=1)[0]
    for candidate in line, paragraph:
        with suppress(LinkError):
            link.read(candidate)
            return candidate
    return line
