"""Mask secrets in a stored page or office file, and leave all else as it is."""

import io
import re
import zlib
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

from deskwork.masking import MARK, Secrets

_XML_TEXT = re.compile(rb'(?<=>)[^<]+|(?<=")https?://(?!schemas\.|www\.w3\.org)[^"]*|(?<=value=")[^"]*')
_OPAQUE = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF", b"%PDF")
_MOST_BYTES = 256 << 20
"""Of an office file's parts together. The reader opens none that is larger."""
_NO_PACKAGE = (BadZipFile, NotImplementedError, RuntimeError, EOFError, ValueError, zlib.error)


def masked(content: bytes, secrets: Secrets) -> bytes:
    """The content without the long ones of these secrets. It is the same to the byte if it holds none."""
    if content.startswith(_OPAQUE):
        return content
    if not content.startswith(b"PK\3\4"):
        return secrets.mask_content(content)
    with suppress(*_NO_PACKAGE), ZipFile(io.BytesIO(content)) as package:
        if sum(member.file_size for member in package.infolist()) <= _MOST_BYTES:
            before = [package.read(member) for member in package.infolist()]
            if (after := [_part(part, secrets) for part in before]) != before:
                with ZipFile(file := io.BytesIO(), "w") as repacked:
                    for member, part in zip(package.infolist(), after, strict=True):
                        repacked.writestr(member, part)
                return file.getvalue()
    return content


def _part(part: bytes, secrets: Secrets) -> bytes:
    """Only text and addresses are masked in XML: a password may also be the name of one of its elements."""
    if part.startswith(_OPAQUE):
        return part
    plainly = secrets.mask_content(part)
    if not part.lstrip().startswith(b"<"):
        return plainly
    if plainly != part:
        part = _XML_TEXT.sub(lambda found: secrets.mask_content(found[0]), part)
    words = re.sub(rb"<[^>]*>", b"", part)
    return part if secrets.mask_content(words) == words else _across_runs(part, secrets)


def _across_runs(part: bytes, secrets: Secrets) -> bytes:
    """An editor may split a key over several runs of text. The first takes the mark, and the rest lose theirs."""
    pieces = re.split(rb"(<[^>]*>)", part)
    texts = [piece.decode(errors="surrogateescape") for piece in pieces[::2]]
    for start, end in reversed(secrets.spans("".join(texts))):
        offset = 0
        for number, text in enumerate(list(texts)):
            if offset < end and start < offset + len(text):
                texts[number] = text[: max(0, start - offset)] + MARK * (offset <= start) + text[end - offset :]
            offset += len(text)
    pieces[::2] = [text.encode(errors="surrogateescape") for text in texts]
    return b"".join(pieces)
