"""Digests of what a file or a page holds, which do not change with when or how it was saved."""

import gzip
import hashlib
import html
import io
import json
import re
import tarfile
from contextlib import suppress
from zipfile import ZipFile

_PROPERTIES = re.compile(r"docProps/.*|meta\.xml")
"""The parts of an office file that say when it was saved, and by what."""
_PDF_STAMPS = re.compile(rb"/(?:CreationDate|ModDate|Producer)\s*\([^)]*\)|/ID\s*\[[^\]]*\]")
_UNSEEN = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL)


def digest(value: object) -> str:
    """Of a value that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_digest(content: bytes) -> str:
    """Archives count by their members, pictures by their pixels, and PDFs without their dates."""
    with suppress(Exception):  # A task may well start from a broken file, which counts by its bytes.
        if content.startswith(b"PK\3\4"):
            with ZipFile(io.BytesIO(content)) as package:
                names = [name for name in package.namelist() if not _PROPERTIES.fullmatch(name)]
                return digest({name: file_digest(package.read(name)) for name in names})
        if content.startswith(b"\x1f\x8b"):
            return file_digest(gzip.decompress(content))
        if content[257:262] == b"ustar":
            with tarfile.open(fileobj=io.BytesIO(content)) as archive:
                members = {each.name: archive.extractfile(each) if each.isfile() else None for each in archive}
                return digest({name: file and file_digest(file.read()) for name, file in members.items()})
        if content.startswith((b"\x89PNG", b"\xff\xd8\xff")):
            from PIL import Image

            with Image.open(io.BytesIO(content)) as picture:
                return digest([picture.size, hashlib.sha256(picture.convert("RGBA").tobytes()).hexdigest()])
        if content.startswith(b"%PDF"):
            content = _PDF_STAMPS.sub(b"", content)
    return hashlib.sha256(content).hexdigest()[:16]


def page_digest(markup: str) -> str:
    """Of a page from the site kit: its words and where it leads, whatever its layout."""
    markup = _UNSEEN.sub(" ", markup)
    words = html.unescape(re.sub(r"<[^>]*>", " ", markup)).split()
    return digest([words, sorted(set(re.findall(r'\b(?:href|src|alt)="([^"]+)"', markup)))])
